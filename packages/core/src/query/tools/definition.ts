import { type Definition, definitionAt, definitionsIn } from '../../graph/index.ts'
import type {
  CodeGraph,
  EdgeStatus,
  IndexedFile,
  SymbolLink,
  SymbolRef,
} from '../../source/index.ts'
import { MOST_CANDIDATES } from '../describe.ts'
import { cap } from '../lists.ts'
import { findFile } from '../lookup/files.ts'
import { ANY_SYMBOL, findSymbols, splitName } from '../lookup/symbols.ts'
import { type DeclarationInfo, describeDeclaration } from '../signature.ts'
import { indent, leftOut, paragraphs, symbolLine } from './format.ts'
import { integer, optional, text } from './parameters.ts'
import { defineTool } from './tool.ts'

/** One thing that a name stands for in a file. */
interface Meaning {
  readonly status: EdgeStatus
  readonly targets: readonly Definition[]
  readonly line?: number
}

const NOTES: Record<EdgeStatus, string> = {
  resolved: 'resolved',
  ambiguous: 'ambiguous; the candidates are',
  external: 'external: a global, the standard library or a dependency',
  unresolved: 'unresolved: a local value, or an import that leads nowhere',
}

export const findDefinitionTool = defineTool({
  name: 'find_definition',
  summary: 'What a name stands for, as seen from one file.',
  details:
    'It follows imports, aliases and re-exports, and gives each meaning that the name has there, with its status. A name that the file does not use gets the symbols of that name as mere candidates. It cannot see local variables, or into dependencies.',
  parameters: {
    symbol: text('The name as the file spells it, or `Owner::name`.'),
    file: optional(
      text('The file that uses it. Without one, every definition of the name is listed.'),
    ),
    line: optional(
      integer('The line that uses it, if the name has several meanings in the file.', 1, 1e9),
    ),
  },
  answer(context, { symbol, file, line }) {
    const from = file === undefined ? undefined : findFile(context, file)
    const meanings = from ? meaningsIn(context.graph, from, symbol, line) : []
    if (meanings.length === 0) {
      const targets = findSymbols(context, { symbol }, ANY_SYMBOL)
      meanings.push({ status: from || targets.length > 1 ? 'ambiguous' : 'resolved', targets })
    }
    return {
      meanings: cap(meanings, MOST_CANDIDATES, (meaning) => ({
        status: meaning.status,
        line: meaning.line,
        definitions: cap(meaning.targets, MOST_CANDIDATES, (one) =>
          describeDeclaration(context, one),
        ),
      })),
    }
  },
  render({ meanings }) {
    const blocks = meanings.items.map(({ status, line, definitions }) => [
      line === undefined ? NOTES[status] : `line ${line}: ${NOTES[status]}`,
      ...indent([...definitions.items.flatMap(definitionLines), ...leftOut(definitions)]),
    ])
    return paragraphs([...blocks, leftOut(meanings)])
  },
})

/** Each distinct meaning once, with the first line that has it. */
function meaningsIn(
  graph: CodeGraph,
  file: IndexedFile,
  written: string,
  line?: number,
): Meaning[] {
  const { owner, name } = splitName(written)
  const all = [...usedMeanings(graph, file, name), ...declaredMeanings(graph, file, name)]
  const owned = all.filter(({ targets }) => targets.some(({ symbol }) => symbol.owner === owner))
  // What stands before a dot may as well be a variable or a namespace as an owner.
  const wanted = owner !== undefined && (owned.length > 0 || written.includes('::')) ? owned : all
  const onLine = wanted.filter((meaning) => meaning.line === line)

  const distinct = new Map<string, Meaning>()
  for (const meaning of onLine.length > 0 ? onLine : wanted) {
    const key = [meaning.status, ...meaning.targets.map((one) => `${one.file}:${one.index}`)].join()
    if (!distinct.has(key)) distinct.set(key, meaning)
  }
  return [...distinct.values()]
}

function* usedMeanings(
  graph: CodeGraph,
  { facts, links }: IndexedFile,
  name: string,
): Iterable<Meaning> {
  for (const list of ['calls', 'typeUses'] as const) {
    for (const [at, site] of facts[list].entries()) {
      const link: SymbolLink | null = links[list][at]
      if (site.name !== name || !link) continue

      const resolve = (ref: SymbolRef): Definition => definitionAt(graph, ref)
      const { status, targets, declaration } = link
      if (declaration) {
        yield { status: 'resolved', targets: [resolve(declaration)], line: site.line }
      }
      if (!declaration || targets.length > 0) {
        yield { status, targets: targets.map(resolve), line: site.line }
      }
    }
  }
}

function* declaredMeanings(
  graph: CodeGraph,
  { facts, links }: IndexedFile,
  name: string,
): Iterable<Meaning> {
  for (const [at, { names, line }] of facts.imports.entries()) {
    if (!names.includes(name)) continue
    const { status, symbols } = links.imports[at]
    const targets = symbols
      .map((ref) => definitionAt(graph, ref))
      .filter(({ symbol }) => symbol.name === name)
    if (targets.length > 0 || status !== 'resolved') yield { status, targets, line }
  }
  for (const definition of definitionsIn(facts)) {
    const { symbol } = definition
    if (symbol.name === name) yield { status: 'resolved', targets: [definition], line: symbol.line }
  }
}

function definitionLines(definition: DeclarationInfo): string[] {
  const { signature, summary } = definition
  return [symbolLine(definition), ...indent(summary ? [signature, summary] : [signature])]
}
