export function addTo<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key)
  if (group) group.push(item)
  else groups.set(key, [item])
}

/** Computes once for each object, and forgets with it. */
export function cached<Key extends object, Value>(
  compute: (key: Key) => Value,
): (key: Key) => Value {
  const values = new WeakMap<Key, Value>()
  return (key) => {
    if (!values.has(key)) values.set(key, compute(key))
    return values.get(key)!
  }
}

const STEPS_AT_EACH_END = 12

/** Of a long list, the ends, and between them the number of steps that are left out. */
export function bothEnds<Step>(steps: readonly Step[]): readonly (Step | number)[] {
  const between = steps.length - 2 * STEPS_AT_EACH_END
  if (between < 2) return steps
  return [...steps.slice(0, STEPS_AT_EACH_END), between, ...steps.slice(-STEPS_AT_EACH_END)]
}

export function cutAt(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text
}
