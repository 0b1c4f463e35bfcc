/** Derives a value once for each immutable object, and lets it go with that object. */
export function derived<Key extends object, Value>(
  derive: (key: Key) => Value,
): (key: Key) => Value {
  const values = new WeakMap<Key, Value>()
  return (key) => {
    if (!values.has(key)) values.set(key, derive(key))
    return values.get(key)!
  }
}

export function addTo<Key, Value>(groups: Map<Key, Value[]>, key: Key, value: Value): void {
  const group = groups.get(key)
  if (group) group.push(value)
  else groups.set(key, [value])
}

/** The start of a list, and the length of the whole. */
export interface Capped<Item> {
  total: number
  items: Item[]
}

export function cap<Value, Item>(
  values: readonly Value[],
  limit: number,
  describe: (value: Value) => Item,
): Capped<Item> {
  return { total: values.length, items: values.slice(0, limit).map(describe) }
}

/** Both ends are included. */
export function range(first: number, last: number): number[] {
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, at) => first + at)
}
