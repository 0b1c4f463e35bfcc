import { didYouMean, nearestName, UsageError } from '@unplugin-sage/core/diagnostics'
import type { Snapshot } from '@unplugin-sage/core/project'
import type { CodeGraph } from '@unplugin-sage/core/source'
import { breadthFirst } from '@unplugin-sage/core/util'
import { type Box, type Grouping, usualGrouping, usuallyOpen } from '../../shared/map/boxes.ts'
import { CodeMap, type Relation } from '../../shared/map/code-map.ts'
import { mapToDot, mapToMermaid } from '../../shared/map/text.ts'
import { describeCode } from './code.ts'
import { describeFiles } from './files.ts'

export interface MapRequest {
  /** The box whose inside is drawn: a part's name, a folder or a file. */
  readonly id?: string
  readonly by?: Grouping
  readonly relation: Relation
  /** How many levels of boxes to draw. By default, as many as the page opens with. */
  readonly depth?: number
  /** No box is opened that would make more than this many. */
  readonly limit: number
  readonly format: 'mermaid' | 'dot'
}

export function printMap(
  snapshot: Snapshot,
  graph: CodeGraph,
  { id, by, relation, depth, limit, format }: MapRequest,
): { text: string; isCut: boolean } {
  if (graph.files.size === 0) {
    throw new UsageError(
      'there is no code to draw',
      'run it in a project of TypeScript, JavaScript, Python or Rust',
    )
  }
  const files = describeFiles(snapshot, graph, () => true)
  const code = describeCode(snapshot, graph, () => true)
  const isPart = files.parts.some(([name]) => name === id) && by !== 'folders'
  const ofId = isPart ? 'parts' : 'folders'
  const grouping = by ?? (id === undefined ? usualGrouping(files) : ofId)
  const map = new CodeMap(files, code, { by: grouping, relation, withTests: false })
  const top = id === undefined ? map.boxes.root : boxNamed(map, isPart ? `part:${id}` : id)

  const usual = usuallyOpen(top)
  const open = new Set([top])
  let count = top.children.length
  let isCut = false
  const visits = breadthFirst([top], (box) => (open.has(box) ? box.children : []))
  for (const { node: box, depth: level } of visits) {
    const isWanted = depth === undefined ? usual.has(box) : level < depth
    if (box === top || !isWanted || box.children.length === 0) continue
    if (count + box.children.length > limit) {
      isCut = true
    } else {
      count += box.children.length
      open.add(box)
    }
  }
  return { text: (format === 'dot' ? mapToDot : mapToMermaid)(map, top, open), isCut }
}

function boxNamed({ boxes: { byId } }: CodeMap, written: string): Box {
  const id = written.replace(/^\.(?:\/|$)|\/+$/g, '')
  // A folder that is alone in another shares that one's box.
  const box =
    byId.get(id) ?? [...byId.values()].find(({ path }) => path.startsWith(`${id}/`))?.parent
  if (box) return box
  const help = didYouMean(nearestName(id, byId.keys()), 'name a part, or a path from the root')
  throw new UsageError(`the map has no \`${written}\``, help)
}
