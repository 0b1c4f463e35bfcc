/** The map as Mermaid or DOT. Paths may hold any character, so every label is escaped. */
import type { Box } from './boxes.ts'
import type { CodeMap } from './code-map.ts'
import { countWorst, type Edge } from './edges.ts'
import { isOnCycle } from './levels.ts'

const COLOURS = { broken: '#d1344b', undecided: '#1f63c4', excused: '#b7791f', cycle: '#7645c9' }

interface Arrow {
  readonly from: Box
  readonly to: Box
  readonly label: string
  readonly colour: string | undefined
  readonly isDashed: boolean
}

/** As on the page, an edge joins two boxes that lie in the same one. */
function arrowsOf(map: CodeMap, open: ReadonlySet<Box>): Arrow[] {
  return [...open].flatMap((box) => {
    const { edges, upward, cycles } = map.levelOf(box)
    return edges.map((edge: Edge): Arrow => {
      const { from, to, lines, standing, statics } = edge
      const note = standing ?? (upward.has(edge) && isOnCycle(edge, cycles) ? 'cycle' : undefined)
      const said = standing ? `${countWorst(edge)} ${standing}` : note
      const label = said ? `${lines.length} (${said})` : String(lines.length)
      return { from, to, label, colour: note && COLOURS[note], isDashed: statics === 0 }
    })
  })
}

/** The boxes in view, each before those inside it. `undefined` ends an open one. */
function outlineOf(map: CodeMap, top: Box, open: ReadonlySet<Box>): (Box | undefined)[] {
  const { order, loners } = map.levelOf(top)
  return [...order, ...loners].flatMap((box) =>
    open.has(box) ? [box, ...outlineOf(map, box, open), undefined] : [box],
  )
}

const labelOf = ({ name, size }: Box): string => (size > 1 ? `${name} (${size})` : name)

function indented(lines: readonly string[], opens: RegExp, closes: string): string {
  let depth = 1
  return lines
    .map((line) => {
      if (line === closes) depth--
      return `${'  '.repeat(opens.test(line) ? depth++ : depth)}${line}\n`
    })
    .join('')
}

/** `open` holds `top`, and the boxes around each of its boxes up to that. */
export function mapToMermaid(map: CodeMap, top: Box, open: ReadonlySet<Box>): string {
  const outline = outlineOf(map, top, open)
  const ids = new Map(outline.filter(Boolean).map((box, at) => [box, `n${at}`]))
  const textOf = (box: Box): string =>
    labelOf(box).replace(/__|[^\p{L}\p{N} _.,()/…-]/gu, (found) =>
      Array.from(found, (one) => `#${one.codePointAt(0)};`).join(''),
    )
  const arrows = arrowsOf(map, open)

  const lines = [
    ...outline.map((box) => {
      if (!box) return 'end'
      const id = ids.get(box)!
      return open.has(box) ? `subgraph ${id}["${textOf(box)}"]` : `${id}("${textOf(box)}")`
    }),
    ...arrows.map(
      ({ from, to, label, isDashed }) =>
        `${ids.get(from)} ${isDashed ? '-.->' : '-->'}|"${label}"| ${ids.get(to)}`,
    ),
    ...arrows.flatMap(({ colour }, at) => (colour ? `linkStyle ${at} stroke:${colour}` : [])),
  ]
  return `flowchart TB\n${indented(lines, /^subgraph /, 'end')}`
}

export function mapToDot(map: CodeMap, top: Box, open: ReadonlySet<Box>): string {
  const outline = outlineOf(map, top, open)
  const ids = new Map(outline.filter(Boolean).map((box, at) => [box, `n${at}`]))
  const textOf = (box: Box): string =>
    labelOf(box)
      .replace(/["\\]/g, '\\$&')
      .replaceAll('&', '&amp;')
      .replace(/\p{Cc}/gu, '?')

  /** An edge can end only at a node, so that of a cluster is cut off on its way to one inside. */
  function nodeIn(box: Box, end: 0 | -1): string {
    while (open.has(box)) {
      const { layers, loners } = map.levelOf(box)
      box = (layers.at(end) ?? loners)[0]
    }
    return ids.get(box)!
  }

  const lines = [
    'compound=true',
    'fontname="sans-serif"',
    'node [shape=box, style=rounded, fontname="sans-serif"]',
    'edge [fontname="sans-serif", fontsize=10]',
    ...outline.flatMap((box) => {
      if (!box) return '}'
      const [id, label] = [ids.get(box)!, `label="${textOf(box)}"`]
      return open.has(box) ? [`subgraph cluster_${id} {`, label] : `${id} [${label}]`
    }),
    ...arrowsOf(map, open).map(({ from, to, label, colour, isDashed }) => {
      const attributes = [
        `label="${label}"`,
        open.has(from) && `ltail=cluster_${ids.get(from)}`,
        open.has(to) && `lhead=cluster_${ids.get(to)}`,
        isDashed && 'style=dashed',
        colour && `color="${colour}", fontcolor="${colour}"`,
      ]
      return `${nodeIn(from, -1)} -> ${nodeIn(to, 0)} [${attributes.filter(Boolean).join(', ')}]`
    }),
  ]
  return `digraph "Map" {\n${indented(lines, /^subgraph /, '}')}}\n`
}
