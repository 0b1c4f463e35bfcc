/** Writes annotations into a file's text, and reads the result to see that they hold. */
import type { FileFacts, IndexedFile, SourceSymbol, SymbolIndex } from '../../source/index.ts'
import { NO_SYMBOL } from '../../source/index.ts'
import { LineMap } from '../../source/shared/index.ts'
import { insertAll } from '../insertions.ts'
import { annotateDeclaration } from './declarations.ts'
import { insertMarkers } from './markers.ts'

export type Extract = (file: string, text: string) => FileFacts

export interface Wanted {
  readonly path: string
  /** `NO_SYMBOL` for a marker. */
  readonly index: SymbolIndex
}

export interface Annotated {
  /** It keeps the links, which go by positions in lists that comments do not change. */
  readonly file: IndexedFile
  /** The declarations, or the file's path, that did not take their annotations as meant. */
  readonly unfit: readonly (SourceSymbol | string)[]
}

export function annotateFile(
  before: IndexedFile,
  wanted: readonly Wanted[],
  extract: Extract,
): Annotated {
  const { file, language, symbols } = before.facts
  const source = { text: before.text, language, lines: new LineMap(before.text) }
  const markers = wanted.filter(({ index }) => index === NO_SYMBOL).map(({ path }) => path)
  const items = wanted.filter(({ index }) => index !== NO_SYMBOL)

  const text = insertAll(before.text, [
    ...(markers.length > 0 ? [insertMarkers(source, file, symbols, markers.sort())] : []),
    ...items.map(({ index, path }) => annotateDeclaration(source, symbols[index], path)),
  ])
  const facts = extract(file, text)
  return { file: { ...before, facts, text }, unfit: findUnfit(before.facts, facts, wanted) }
}

function findUnfit(
  before: FileFacts,
  after: FileFacts,
  wanted: readonly Wanted[],
): (SourceSymbol | string)[] {
  if (after.error || codeOf(before) !== codeOf(after)) return [before.file]

  const found = new Set(
    after.annotations.map(
      ({ kind, symbol, text }) => `${kind === 'item' ? symbol : NO_SYMBOL} ${text}`,
    ),
  )
  const keepsDoc = (index: SymbolIndex): boolean =>
    before.symbols[index]?.doc === after.symbols[index]?.doc
  // A function that had a faulty annotation would now have two.
  const hadAnnotation = new Set(
    before.annotations.filter(isItemOfDeclaration).map(({ symbol }) => symbol),
  )
  const unfit = wanted.filter(
    ({ index, path }) =>
      !found.has(`${index} ${path}`) || !keepsDoc(index) || hadAnnotation.has(index),
  )
  if (unfit.length > 0) return unfit.map(({ index }) => before.symbols[index] ?? before.file)

  const keepsAnnotations = after.annotations.length === before.annotations.length + wanted.length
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
