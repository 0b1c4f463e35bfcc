/** Writes annotations into a file's text, and reads the result to see that they hold. */
import type { FileFacts, IndexedFile, SourceSymbol, SymbolIndex } from '../../source/index.ts'
import { NO_SYMBOL } from '../../source/index.ts'
import { LineMap } from '../../source/shared/index.ts'
import { insertAll } from '../insertions.ts'
import { annotateDeclaration } from './declarations.ts'
import { readHeader } from './header.ts'
import { insertMarkers } from './markers.ts'

export type Extract = (file: string, text: string) => FileFacts

export interface NewAnnotation {
  readonly path: string
  /** `NO_SYMBOL` for a marker. */
  readonly index: SymbolIndex
}

export interface AnnotationResult {
  /** Comments change no link, so it keeps the links of the original. */
  readonly file: IndexedFile
  /** The declarations that cannot be annotated, or the file's path if none of it can. */
  readonly failures: readonly (SourceSymbol | string)[]
}

export function annotateFile(
  before: IndexedFile,
  annotations: readonly NewAnnotation[],
  extract: Extract,
): AnnotationResult {
  const { file, language, symbols } = before.facts
  const isComponent = /\.(?:vue|svelte)$/.test(file)
  const header = readHeader(before.text, isComponent ? 'markup' : language)
  const source = {
    text: before.text,
    language,
    isComponent,
    header,
    lines: new LineMap(before.text),
  }

  const markers = annotations.filter(({ index }) => index === NO_SYMBOL).map(({ path }) => path)
  const insertions = markers.length > 0 ? [insertMarkers(source, symbols, markers.sort())] : []
  const replacedDocs = new Set<SymbolIndex>()
  for (const { index, path } of annotations) {
    const placement = index !== NO_SYMBOL && annotateDeclaration(source, symbols[index], path)
    if (!placement) continue
    insertions.push(placement)
    if (placement.replacesDoc) replacedDocs.add(index)
  }

  const text = insertAll(before.text, insertions)
  const facts = extract(file, text)
  const failures = findFailures(before.facts, facts, annotations, replacedDocs)
  return { file: { ...before, facts, text }, failures }
}

function findFailures(
  before: FileFacts,
  after: FileFacts,
  annotations: readonly NewAnnotation[],
  replacedDocs: ReadonlySet<SymbolIndex>,
): (SourceSymbol | string)[] {
  if (after.error || codeOf(before) !== codeOf(after)) return [before.file]

  const found = new Set(
    after.annotations.map(
      ({ kind, symbol, text }) => `${kind === 'item' ? symbol : NO_SYMBOL} ${text}`,
    ),
  )
  const keepsDoc = (index: SymbolIndex): boolean =>
    replacedDocs.has(index) || before.symbols[index]?.doc === after.symbols[index]?.doc
  // A function that had a faulty annotation would now have two.
  const hadAnnotation = new Set(
    before.annotations.filter(isItemOfDeclaration).map(({ symbol }) => symbol),
  )
  const failed = annotations.filter(
    ({ index, path }) =>
      !found.has(`${index} ${path}`) || !keepsDoc(index) || hadAnnotation.has(index),
  )
  if (failed.length > 0) return failed.map(({ index }) => before.symbols[index] ?? before.file)

  const keepsAnnotations =
    after.annotations.length === before.annotations.length + annotations.length
  return keepsAnnotations && [...before.symbols.keys()].every(keepsDoc) ? [] : [before.file]
}

/** A crate's or a module's annotation may stand before a declaration by chance. */
function isItemOfDeclaration({ kind, symbol, text }: FileFacts['annotations'][number]): boolean {
  return kind === 'item' && symbol !== NO_SYMBOL && !/^(?:crate|\w+::\w+)$/.test(text)
}

/** All that the facts say of the code, without its places. */
function codeOf({ symbols, calls, imports, typeUses }: FileFacts): string {
  return [
    symbols.map(({ kind, name, parent }) => `${kind} ${name} ${parent}`),
    calls.map(({ name, from }) => `${name} ${from}`),
    imports.length,
    typeUses.length,
  ].join('\n')
}
