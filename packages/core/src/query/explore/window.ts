type Run = [start: number, end: number]

/** Sums of the same worths differ by rounding as the run slides. */
const TOLERANCE = 1e-6

/**
 * The run with the most worth whose cost is within the room. Of several in a row it takes the
 * middle one, which has what was found at its centre, unless they begin at the very start.
 */
export function bestRun(costs: readonly number[], worths: readonly number[], room: number): Run {
  let best: Run[] = []
  let most = -1
  let [end, cost, worth] = [0, 0, 0]

  for (let start = 0; start < costs.length && end < costs.length; start++) {
    end = Math.max(end, start)
    for (; end < costs.length && cost + costs[end] <= room; end++) {
      cost += costs[end]
      worth += worths[end]
    }
    if (end === start) continue

    if (worth > most + TOLERANCE) [best, most] = [[[start, end]], worth]
    else if (worth > most - TOLERANCE && best.at(-1)![0] === start - 1) best.push([start, end])
    cost -= costs[start]
    worth -= worths[start]
  }

  if (best.length === 0) return [0, 0]
  return best[0][0] === 0 ? best[0] : best[best.length >> 1]
}
