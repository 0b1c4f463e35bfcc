/**
 * Checked code may run a file that it does not import: one that implements its interface,
 * overrides its method, declares its global or hands it a callback. If that file does not parse,
 * the words in its text are all there is to go by.
 */
import { basename, dirname } from 'pathe'
import { type CodeGraph, type IndexedFile, isTestFile, symbolAt } from '../source/index.ts'
import { memoize } from '../util/index.ts'

const WORD = /[\p{ID_Continue}$-]+/gu
/** `run(…) {`, `run: …`, `run = …`, `def run` and the like, but not a call such as `a.run()`. */
const DEFINED =
  /(?<![.\p{ID_Continue}$])[\p{ID_Continue}$]+(?=\s*[(<:,}])|(?<![\p{ID_Continue}$])[\p{ID_Continue}$]+(?=\s*=(?!=))/gu
const IMPORT_LINE = /^.*\b(?:import|from|require|use)\b.*$/gm
const NAMED_BY_FOLDER = /^(?:index|__init__|mod|lib)$/

interface Openings {
  /** Those of the called methods and globals, which another file may define. */
  readonly names: Set<string>
  /** The stems of the files that call a value, which an importer may have given them. */
  readonly stems: Set<string>
}

/** Whether a file that does not parse may hold code that `files` run without importing it. */
export function mayProvideFor(
  graph: CodeGraph,
  files: ReadonlySet<string>,
): (file: IndexedFile) => boolean {
  const openingsIn = memoize((language: string) =>
    findOpenings(
      graph,
      [...files]
        .flatMap((file) => graph.files.get(file) ?? [])
        .filter(({ facts }) => facts.language === language),
    ),
  )

  return ({ facts, text }) => {
    if (isTestFile(facts.file)) return false
    const { names, stems } = openingsIn(facts.language)
    const imported = text.match(IMPORT_LINE)?.join('\n').match(WORD) ?? []
    return (
      imported.some((word) => stems.has(word)) ||
      (text.match(DEFINED) ?? []).some((word) => names.has(word))
    )
  }
}

function findOpenings(graph: CodeGraph, files: readonly IndexedFile[]): Openings {
  const openings: Openings = { names: new Set(), stems: new Set() }
  for (const { facts, links } of files) {
    for (const [at, link] of links.calls.entries()) {
      if (!link) continue
      const { status, origin, targets } = link
      const isOpen =
        status === 'external'
          ? origin?.kind === 'global' && origin.path.length === 1
          : status !== 'resolved' || targets.some((one) => symbolAt(graph, one).owner)
      if (isOpen) openings.names.add(facts.calls[at].name)
      if (status === 'unresolved') openings.stems.add(stemOf(facts.file))
    }
  }
  return openings
}

function stemOf(file: string): string {
  const [stem] = basename(file).split('.')
  return NAMED_BY_FOLDER.test(stem) ? basename(dirname(file)) : stem
}
