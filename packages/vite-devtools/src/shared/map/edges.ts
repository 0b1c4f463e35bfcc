import type { Box } from './boxes.ts'
import { type Mark, type Standing, STANDINGS, type TIMINGS } from './data.ts'

/** One import or call, between the innermost boxes. With a `mark`, it stands for a breach. */
export interface Line {
  readonly from: Box
  readonly to: Box
  readonly line: number
  readonly timing: (typeof TIMINGS)[number]
  /** The files that define what `to` only passes on. */
  readonly behind?: readonly Box[]
  readonly mark?: Mark
}

/** All that leads from one box to another. */
export interface Edge {
  readonly from: Box
  readonly to: Box
  /** Their number is its weight. */
  readonly lines: Line[]
  readonly marks: Mark[]
  /** That of its worst breach. */
  standing?: Standing
  /** How many of its lines are neither erased nor lazy. */
  statics: number
}

export function worstOf(a: Standing | undefined, b: Standing): Standing {
  return a && STANDINGS.indexOf(a) < STANDINGS.indexOf(b) ? a : b
}

/** `endsOf` gives nothing for a line that is to be left out. */
export function toEdges(lines: readonly Line[], endsOf: (line: Line) => [Box, Box] | []): Edge[] {
  const edges: Edge[] = []
  const byEnds = new Map<Box, Map<Box, Edge>>()
  for (const line of lines) {
    const [from, to] = endsOf(line)
    if (!from || !to) continue

    if (!byEnds.has(from)) byEnds.set(from, new Map())
    let edge = byEnds.get(from)!.get(to)
    if (!edge) {
      edge = { from, to, lines: [], marks: [], statics: 0 }
      byEnds.get(from)!.set(to, edge)
      edges.push(edge)
    }
    if (line.mark) {
      edge.marks.push(line.mark)
      edge.standing = worstOf(edge.standing, line.mark.standing)
    } else {
      edge.lines.push(line)
      if (line.timing === 'static') edge.statics++
    }
  }
  return edges
}

export const byWeight = (a: Edge, b: Edge): number => b.lines.length - a.lines.length

/** How many of its breaches have its standing. */
export const countWorst = ({ marks, standing }: Edge): number =>
  marks.filter((mark) => mark.standing === standing).length
