/** The graph as it would be after a small edit of one file. */
import { analyzeBoundaries, type BoundaryAnalysis } from '../../check/index.ts'
import type {
  CallSite,
  CodeGraph,
  ImportLink,
  ImportSite,
  IndexedFile,
  LanguageName,
  SourceSymbol,
  Span,
  SymbolLink,
} from '../../source/index.ts'
import { emptyFacts } from '../../source/shared/index.ts'

type Unplaced<Site> = Omit<Site, keyof Span>

/** What a file gains. The file need not exist. */
export interface Edit {
  readonly file: string
  readonly language: LanguageName
  readonly symbols?: readonly SourceSymbol[]
  readonly imports?: readonly (readonly [Unplaced<ImportSite>, ImportLink])[]
  readonly calls?: readonly (readonly [Unplaced<CallSite>, SymbolLink])[]
}

/** Where all that an edit adds stands. No file has such a line, so no exception is above it. */
export const NEW_LINE = 0
export const NEW_SPAN: Span = { line: NEW_LINE, column: 1, endColumn: 1 }

/** It only appends, so references to the file's symbols stay valid. */
export function applyEdit(graph: CodeGraph, edit: Edit): CodeGraph {
  const { file, language, symbols = [], imports = [], calls = [] } = edit
  const before: IndexedFile = graph.files.get(file) ?? {
    facts: emptyFacts(file, language, undefined),
    links: { imports: [], calls: [], typeUses: [], inheritance: [] },
    text: '',
  }
  const { facts, links } = before
  const after: IndexedFile = {
    ...before,
    facts: {
      ...facts,
      symbols: [...facts.symbols, ...symbols],
      imports: [...facts.imports, ...imports.map(([site]) => ({ ...site, ...NEW_SPAN }))],
      calls: [...facts.calls, ...calls.map(([site]) => ({ ...site, ...NEW_SPAN }))],
    },
    links: {
      ...links,
      imports: [...links.imports, ...imports.map(([, link]) => link)],
      calls: [...links.calls, ...calls.map(([, link]) => link)],
    },
  }
  return { ...graph, files: new Map(graph.files).set(file, after) }
}

export function analyzeEdit(
  { sets: { universe } }: BoundaryAnalysis,
  edit: Edit,
): BoundaryAnalysis {
  const files = [...new Set([...universe.files, edit.file])]
  return analyzeBoundaries({ ...universe, files, graph: applyEdit(universe.graph, edit) })
}
