/** Writes plain data as JavaScript that is frozen, and that bundlers can drop when it is unused. */

/**
 * Every generated name begins with `$`, which no name in a model can. A function in the data
 * becomes the getter of its property.
 */
export const FREEZE_HELPER = `function $freeze(value) {
  if (typeof value !== "object" || Object.isFrozen(value)) return value;
  for (const key of Object.keys(value)) {
    const inner = value[key];
    if (typeof inner === "function") Object.defineProperty(value, key, { get: inner });
    else $freeze(inner);
  }
  return Object.freeze(value);
}
`

/** Code that stands in data as it is. */
export class Code {
  readonly text: string

  constructor(text: string) {
    this.text = text
  }
}

/** An object keyed by a user's names, so without a prototype. */
export function table(entries: Iterable<readonly [string, string]>): Code {
  const properties = [...entries].map(([key, value]) => `, [${literal(key)}]: ${value}`)
  return new Code(`{ __proto__: null${properties.join('')} }`)
}

export function frozen(data: object): string {
  return `/* @__PURE__ */ $freeze(${literal(data)})`
}

export function literal(value: unknown): string {
  if (value instanceof Code) return value.text
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`
  if (typeof value !== 'object' || value === null) {
    // Prose must stay text even where a bundle is inlined in a page.
    return JSON.stringify(value).replace(/[<\u2028\u2029]/g, unicodeEscape)
  }
  const properties = Object.entries(value).map(([key, inner]) => `${key}: ${literal(inner)}`)
  return `{ ${properties.join(', ')} }`
}

export function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
}
