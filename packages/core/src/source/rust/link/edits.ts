/** Edits that change only functions, which a program can take without being built again. */
import { addTo } from '../../../util/index.ts'
import type { Item, Outline } from '../detail.ts'
import type { Definition, Unit } from './definitions.ts'
import { fillUnit } from './units.ts'

export interface FunctionEdit {
  /** The functions that were added, removed or given another signature. */
  names: string[]
  /** Some symbol's index now means another definition, or none. */
  isRenumbered: boolean
  /** Gives the unit its new outline. What stays the same keeps its objects. */
  applyTo(unit: Unit): void
}

/** An outline as texts that hold no index. */
interface Description {
  scopes: string[]
  items: string[]
  /** All else than the functions that only run where they are named. */
  rest: string
}

/** Gives nothing if more than functions changed. */
export function functionEdit(before: Outline, after: Outline): FunctionEdit | undefined {
  const [old, now] = [describe(before), describe(after)]
  if (old.rest !== now.rest) return undefined

  const surplus = new Map<string, number>()
  for (const text of old.items) surplus.set(text, (surplus.get(text) ?? 0) + 1)
  for (const text of now.items) surplus.set(text, (surplus.get(text) ?? 0) - 1)
  const changed = (items: Item[], texts: string[]): string[] =>
    items.filter((_, at) => surplus.get(texts[at]) !== 0).map(({ name }) => name)

  return {
    names: [...changed(before.items, old.items), ...changed(after.items, now.items)],
    isRenumbered: before.items.some(
      ({ symbol }, at) => old.items[at] !== now.items[at] || symbol !== after.items[at].symbol,
    ),
    applyTo(unit) {
      const scopes = new Map(old.scopes.map((text, at) => [text, unit.scopes[at]]))
      const definitions = new Map<string, Definition[]>()
      old.items.forEach((text, at) => addTo(definitions, text, unit.definitions[at]))

      fillUnit(unit, after, {
        scopes: now.scopes.map((text) => scopes.get(text)),
        definitions: now.items.map((text) => definitions.get(text)?.shift()),
      })
    },
  }
}

function describe(outline: Outline): Description {
  const scopes = describeScopes(outline)
  const items = outline.items.map((item) =>
    JSON.stringify({
      ...item,
      symbol: 0,
      scope: scopes[item.scope],
      inner: scopes[item.inner ?? 0],
    }),
  )
  const rest = JSON.stringify([
    items.filter((_, at) => !isCalledByName(outline, outline.items[at])),
    scopes.filter((_, at) => outline.scopes[at].impl),
    outline.uses.map((use) => ({ ...use, scope: scopes[use.scope] })),
    outline.macros,
  ])
  return { scopes, items, rest }
}

/** A method of a trait, or of its impl, may run where no code names it, as `drop` does. */
function isCalledByName({ scopes }: Outline, { kind, scope }: Item): boolean {
  const { impl, kind: around } = scopes[scope]
  return kind === 'function' && (around !== 'members' || (impl !== undefined && !impl.trait))
}

function describeScopes({ scopes, items }: Outline): string[] {
  const owners = new Map(items.map((item) => [item.inner, item.name]))
  const texts: string[] = []
  // Two impls or blocks that read the same differ by their number.
  const counts = new Map<string, number>()
  for (const [at, scope] of scopes.entries()) {
    const text = `${texts[scope.parent] ?? ''}${JSON.stringify({ ...scope, parent: owners.get(at) })}`
    counts.set(text, (counts.get(text) ?? 0) + 1)
    texts.push(`${text}${counts.get(text)}`)
  }
  return texts
}
