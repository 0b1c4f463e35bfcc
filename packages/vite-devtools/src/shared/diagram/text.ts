/** Names hold only letters, digits and `_`, so within quotes they need no escapes. */
import {
  type Diagram,
  type DiagramNode,
  EDGE_WORDS,
  type EdgeKind,
  isProhibition,
  labelOf,
} from './diagram.ts'

const RED = '#d1344b'

const MERMAID_ARROWS: Record<EdgeKind, string> = {
  depends: '-->',
  calls: '-->',
  override: '-.->|override|',
  dispatches: '-.->|dispatches|',
  forbids: '-.-x|forbidden|',
  restricts: '-.-x|forbidden in part|',
  extends: '==>|extends|',
  creates: '-->|creates|',
  uses: '-.->',
}

const DOT_PROHIBITION = `style=dashed, arrowhead=tee, color="${RED}", fontcolor="${RED}"`

const DOT_STYLES: Record<EdgeKind, string> = {
  depends: '',
  calls: '',
  override: 'style=dashed, label="override"',
  dispatches: 'style=dashed, label="dispatches"',
  forbids: `${DOT_PROHIBITION}, label="forbidden"`,
  restricts: `${DOT_PROHIBITION}, label="forbidden in part"`,
  extends: 'arrowhead=empty, label="extends"',
  creates: 'label="creates"',
  uses: 'style=dotted',
}

const DOT_ROLES = { focus: ', penwidth=2.5', inside: '', outside: ', style="rounded,dashed"' }

function textOf(node: DiagramNode): string {
  const { name, owner } = labelOf(node)
  return owner ? `${owner}::${name}` : name
}

export function toMermaid({ title, nodes, edges }: Diagram): string {
  const forbidding = edges.flatMap(({ kind }, at) => (isProhibition(kind) ? [at] : []))
  const styles = nodes.flatMap(({ role }, at) => {
    if (role === 'inside') return []
    return [`style n${at} ${role === 'focus' ? 'stroke-width:3px' : 'stroke-dasharray:4 3'}`]
  })
  const lines = [
    `%% ${title}`,
    ...nodes.map((node, at) => `n${at}("${textOf(node).replaceAll('__', '#95;#95;')}")`),
    ...edges.map(({ from, to, kind }) => `n${from} ${MERMAID_ARROWS[kind]} n${to}`),
    ...styles,
    ...(forbidding.length > 0 ? [`linkStyle ${forbidding.join(',')} stroke:${RED}`] : []),
  ]
  return `flowchart LR\n${indented(lines)}`
}

export function toDot({ title, nodes, edges }: Diagram): string {
  const lines = [
    'rankdir=LR',
    'node [shape=box, style=rounded, fontname="sans-serif"]',
    'edge [fontname="sans-serif", fontsize=10]',
    ...nodes.map(
      (node, at) =>
        `n${at} [label="${textOf(node)}", tooltip="${node.unit.id}"${DOT_ROLES[node.role]}]`,
    ),
    ...edges.map(({ from, to, kind }) => {
      const attributes = [DOT_STYLES[kind], `tooltip="${EDGE_WORDS[kind]}"`].filter(Boolean)
      return `n${from} -> n${to} [${attributes.join(', ')}]`
    }),
  ]
  return `digraph "${title}" {\n${indented(lines)}}\n`
}

function indented(lines: readonly string[]): string {
  return lines.map((line) => `  ${line}\n`).join('')
}
