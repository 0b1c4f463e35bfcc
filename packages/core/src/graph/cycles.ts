/** Groups of files that all import each other. */
import { breadthFirst, stronglyConnected, trailOf } from '../util/index.ts'

export interface Cycle {
  /** Every file that leads to all the others. */
  readonly files: string[]
  /** A shortest way from the first of them back to itself. */
  readonly path: string[]
}

/** The largest first. `imports` holds only files that are among its keys. */
export function findCycles(imports: ReadonlyMap<string, readonly string[]>): Cycle[] {
  return stronglyConnected([...imports.keys()], (file) => imports.get(file)!)
    .filter((members) => members.length > 1)
    .map((members) => ({ files: members.sort(), path: roundTrip(imports, members) }))
    .sort((a, b) => b.files.length - a.files.length)
}

function roundTrip(imports: ReadonlyMap<string, readonly string[]>, members: string[]): string[] {
  const [start] = members
  const inside = new Set(members)
  const next = (file: string): string[] => imports.get(file)!.filter((one) => inside.has(one))
  const back = [...breadthFirst(next(start), next)].find(({ node }) => node === start)!
  return [start, ...trailOf(back)]
}
