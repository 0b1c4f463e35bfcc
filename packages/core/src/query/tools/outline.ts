import { plural } from '../../diagnostics/index.ts'
import { ancestorsOf, type Definition, definitionsIn, linesOf } from '../../graph/index.ts'
import type { EdgeStatus } from '../../source/index.ts'
import { type QueryContext, validChecksOf } from '../context.ts'
import { cap } from '../lists.ts'
import { findFile } from '../lookup/files.ts'
import { type DeclarationInfo, describeDeclaration } from '../signature.ts'
import { indent, listed } from './format.ts'
import { text, withDefault } from './parameters.ts'
import { defineTool, limit } from './tool.ts'

interface OutlineEntry extends DeclarationInfo {
  /** How many symbols stand around it. */
  depth: number
  /** The units of the model that it is anchored to. */
  units: string[]
}

const STATUSES: readonly EdgeStatus[] = ['resolved', 'ambiguous', 'external', 'unresolved']

export const analyzeFileTool = defineTool({
  name: 'analyze_file',
  summary: "A file's outline: each symbol with its lines and signature.",
  details:
    'It also counts the imports and calls by status. It cannot see local variables, or anything in a file that does not parse.',
  parameters: { file: text('A source file.'), limit: withDefault(200, limit) },
  answer(context, args) {
    const indexed = findFile(context, args.file)
    const { facts, links } = indexed
    return {
      file: context.showPath(facts.file),
      language: facts.language,
      lines: linesOf(indexed).length,
      error: facts.error,
      imports: countByStatus(links.imports),
      calls: countByStatus(links.calls),
      symbols: cap(definitionsIn(facts), args.limit, (one) => outlineEntry(context, one)),
    }
  },
  render({ file, language, lines, error, imports, calls, symbols }) {
    const heading = `${file} (${language}, ${plural(lines, 'line')})`
    if (error) return [heading, `It does not parse, at line ${error.line}: ${error.message}`]
    return [
      heading,
      `imports: ${statusLine(imports)}`,
      `calls: ${statusLine(calls)}`,
      `symbols: ${symbols.total}`,
      ...indent(listed(symbols, outlineLine)),
    ]
  },
})

function countByStatus(links: readonly ({ status: EdgeStatus } | null)[]): Record<string, number> {
  const count = (status: EdgeStatus): number =>
    links.filter((link) => link?.status === status).length
  return Object.fromEntries(STATUSES.map((status) => [status, count(status)]))
}

function statusLine(counts: Record<string, number>): string {
  const present = STATUSES.filter((status) => counts[status] > 0)
  return present.map((status) => `${counts[status]} ${status}`).join(', ') || 'none'
}

function outlineEntry(context: QueryContext, definition: Definition): OutlineEntry {
  const anchors = validChecksOf(context)?.code?.correspondence.anchorsAt(definition.symbol) ?? []
  return {
    ...describeDeclaration(context, definition),
    depth: ancestorsOf(definition).length,
    units: anchors.map(({ unit }) => unit.id),
  }
}

function outlineLine({ name, line, endLine, depth, signature, units }: OutlineEntry): string {
  const range = endLine > line ? `${line}-${endLine}` : line
  // A Rust method stands outside its type, so nothing else would say whose it is.
  const owner = depth === 0 && name.includes('::') ? `${name.split('::')[0]}: ` : ''
  const anchors = units.map((id) => `  @sage ${id}`).join('')
  return `${'  '.repeat(depth)}${range} ${owner}${signature}${anchors}`
}
