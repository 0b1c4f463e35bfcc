/** Names hold only letters, digits and `_`, so within quotes they need no escapes. */
import { type Diagram, EDGE_WORDS, type EdgeKind, isProhibition } from './diagram.ts'
import { labelsOf } from './labels.ts'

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
  written: '-->',
  possible: '-.->|perhaps|',
  breach: '-->|breach|',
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
  written: '',
  possible: 'style=dashed, label="perhaps"',
  breach: `color="${RED}", label="breach"`,
}

const DOT_ROLES = { focus: ', penwidth=2.5', inside: '', outside: ', style="rounded,dashed"' }

function textsOf(nodes: Diagram['nodes']): string[] {
  return labelsOf(nodes).map(({ name, owner }, at) => {
    const { leftOut } = nodes[at]
    return `${owner && `${owner}::`}${name}${leftOut ? ` +${leftOut} not drawn` : ''}`
  })
}

export function toMermaid({ title, nodes, edges }: Diagram): string {
  const forbidding = edges.flatMap(({ kind }, at) => (isProhibition(kind) ? [at] : []))
  const styles = nodes.flatMap(({ role }, at) => {
    if (role === 'inside') return []
    return [`style n${at} ${role === 'focus' ? 'stroke-width:3px' : 'stroke-dasharray:4 3'}`]
  })
  const lines = [
    `%% ${title}`,
    ...textsOf(nodes).map((text, at) => `n${at}("${text.replaceAll('__', '#95;#95;')}")`),
    ...edges.map(({ from, to, kind }) => `n${from} ${MERMAID_ARROWS[kind]} n${to}`),
    ...styles,
    ...(forbidding.length > 0 ? [`linkStyle ${forbidding.join(',')} stroke:${RED}`] : []),
  ]
  return `flowchart LR\n${indented(lines)}`
}

export function toDot({ title, nodes, edges }: Diagram): string {
  const texts = textsOf(nodes)
  const lines = [
    'rankdir=LR',
    'node [shape=box, style=rounded, fontname="sans-serif"]',
    'edge [fontname="sans-serif", fontsize=10]',
    ...nodes.map(
      (node, at) =>
        `n${at} [label="${texts[at]}", tooltip="${node.unit.id}"${DOT_ROLES[node.role]}]`,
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
