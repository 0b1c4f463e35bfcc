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
