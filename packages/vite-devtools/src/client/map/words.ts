/** How the map says things, in its tooltips, its labels and its panel alike. */
import { plural } from '@unplugin-sage/core/diagnostics'
import { type Box, isCode, NO_PART } from '../../shared/map/boxes.ts'
import type { CodeMap } from '../../shared/map/code-map.ts'
import type { Standing } from '../../shared/map/data.ts'
import { countWorst, type Edge } from '../../shared/map/edges.ts'
import type { Reach } from '../../shared/map/effects.ts'
import type { Tone } from '../ui/blocks.tsx'

export const TONES: Record<Standing, Tone> = {
  broken: 'failed',
  undecided: 'gap',
  excused: 'warning',
}

/** Colour alone does not tell these apart for everyone. */
export const SIGNS: Record<string, string> = {
  broken: '!',
  undecided: '?',
  excused: '✓',
  'on a cycle': '↻',
  'does not parse': '?',
}

/** Many calls have no one known target, and those are not drawn. */
export const RESOLVED = { imports: 'imports', calls: 'resolved calls' }

export const HOW: Record<Reach['how'], string> = {
  own: 'in its own code',
  through: 'through other code',
  may: 'perhaps, through a call with several targets',
}

/** Enough to find it by, where its surroundings are not in sight. */
export function fullName({ id, kind, name, path }: Box): string {
  if (kind === 'part') return name
  if (kind === 'files') return path ? `${path}/*` : '*'
  return id.startsWith(NO_PART) ? path : id
}

export function describeBox(box: Box): string {
  if (isCode(box) || box.kind === 'file') return box.kind
  const count = plural(box.size, 'file')
  return box.kind === 'files' || box.id === NO_PART ? count : `${box.kind}, ${count}`
}

export function describeWeight(map: CodeMap, { from, to, lines }: Edge): string {
  return plural(lines.length, map.relationOf(from, to).slice(0, -1))
}

/** Two breaches among 400 imports must not read as 400. */
export function labelOf(edge: Edge): string {
  const { lines, standing } = edge
  if (!standing) return String(lines.length)
  const breaches = `${countWorst(edge)}${SIGNS[standing]}`
  return lines.length > countWorst(edge) ? `${lines.length} (${breaches})` : breaches
}

export function describeEdge(map: CodeMap, edge: Edge): string {
  const { from, to, standing } = edge
  const breaches = standing ? `, ${countWorst(edge)} ${standing}` : ''
  return `${from.name} → ${to.name}: ${describeWeight(map, edge)}${breaches}`
}
