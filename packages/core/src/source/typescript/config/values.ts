/** What the expressions of a config file are found to be, without running it. */

export interface Place {
  readonly file: string
  readonly offset: number
}

export type Value =
  | string
  | number
  | boolean
  | null
  | undefined
  | RegExp
  | URL
  | Value[]
  | Table
  | Callable
  | Unknown

export type Callable = (args: readonly Value[], self?: Value) => Value

/** What only running the file would tell. */
export class Unknown {
  /** The package, export or member that it is, or that was called to make it. */
  readonly name: string
  /** Those of that call. */
  readonly args: readonly Value[]
  place: Place | undefined

  constructor(name = '', args: readonly Value[] = []) {
    this.name = name
    this.args = args
  }
}

/** An object. A property is worked out only when it is read, since most of a config is no matter. */
export class Table {
  readonly properties = new Map<string, () => Value>()
  /** Why it may have other properties too. */
  rest: Unknown | undefined

  static of(properties: Readonly<Record<string, Value>>, rest?: Unknown): Table {
    const table = new Table()
    for (const [key, value] of Object.entries(properties)) table.set(key, value)
    table.rest = rest
    return table
  }

  get(key: string): Value {
    const read = this.properties.get(key)
    return read ? read() : this.rest
  }

  set(key: Value, value: Value): void {
    if (isKey(key)) this.properties.set(String(key), () => value)
    else this.rest = unknownIn([key]) ?? new Unknown()
  }

  entries(): [string, Value][] {
    return [...this.properties].map(([key, read]) => [key, read()])
  }

  /** As `...` does. */
  assign(other: Value): this {
    if (other instanceof Unknown) this.rest = other
    if (!(other instanceof Table)) return this
    for (const [key, read] of other.properties) this.properties.set(key, read)
    this.rest ??= other.rest
    return this
  }
}

export const isKey = (value: Value): value is string | number =>
  typeof value === 'string' || typeof value === 'number'

export function unknownIn(values: readonly Value[]): Unknown | undefined {
  return values.find((value) => value instanceof Unknown)
}

export function once(compute: () => Value): () => Value {
  let known: { value: Value } | undefined
  return () => (known ??= { value: compute() }).value
}

/** The value at a path of property names. */
export function valueAt(start: Value, path: readonly string[]): Value {
  return path.reduce<Value>((value, key) => {
    if (value instanceof Table) return value.get(key)
    return value instanceof Unknown ? value : undefined
  }, start)
}

/** An unknown in a list stands for any number of items. */
export function itemsOf(value: Value): Value[] {
  return Array.isArray(value) ? value : [unknownIn([value]) ?? new Unknown()]
}

export function call(callee: Value, args: readonly Value[], self?: Value): Value {
  return typeof callee === 'function' ? callee(args, self) : new Unknown('', args)
}

export function fromJson(json: unknown): Value {
  if (Array.isArray(json)) return json.map(fromJson)
  if (typeof json !== 'object' || json === null) return json as Value
  const table = new Table()
  for (const [key, value] of Object.entries(json)) table.set(key, fromJson(value))
  return table
}

/** As Vite's `mergeConfig` and webpack-merge do. */
export function merge(first: Value, second: Value): Value {
  if (first === undefined || second === undefined) return first ?? second
  if (Array.isArray(first) || Array.isArray(second)) return [second, first].flat()
  if (!(first instanceof Table && second instanceof Table)) {
    const table = [first, second].some((one) => one instanceof Table)
    return table && unknownIn([first, second]) ? new Table().assign(first).assign(second) : second
  }

  const merged = new Table().assign(first).assign(second)
  for (const key of merged.properties.keys()) {
    merged.properties.set(
      key,
      once(() => merge(first.get(key), second.get(key))),
    )
  }
  return merged
}
