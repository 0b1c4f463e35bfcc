const LINE_BREAK = /\r\n?|\n/
/** So many lines on each side tell equal lines apart. */
const CONTEXT = 3

/** The number that a line of `before` has in `after`, unless it was removed or is past knowing. */
export function followLine(before: string, after: string, line: number): number | undefined {
  if (before === after) return line
  const [old, now] = [before, after].map((text) => text.split(LINE_BREAK))
  const at = line - 1
  if (at >= old.length) return undefined

  const shortest = Math.min(old.length, now.length)
  let head = 0
  while (head < shortest && old[head] === now[head]) head++
  let tail = 0
  while (tail < shortest - head && old.at(-1 - tail) === now.at(-1 - tail)) tail++
  if (at < head) return line
  if (at >= old.length - tail) return line + now.length - old.length

  const likeness = (other: number): number => {
    let count = 0
    for (let step = -CONTEXT; step <= CONTEXT; step++) {
      if (old[at + step]?.trim() === now[other + step]?.trim()) count++
    }
    return count
  }
  let best: number | undefined
  for (let other = head; other < now.length - tail; other++) {
    if (now[other].trim() !== old[at].trim()) continue
    const gain = best === undefined ? 1 : likeness(other) - likeness(best)
    if (gain > 0 || (gain === 0 && Math.abs(other - at) < Math.abs(best! - at))) best = other
  }
  if (best !== undefined) return best + 1

  // Where no line came or went, it was edited in place.
  return old.length === now.length ? line : undefined
}
