import { SourceText } from '../diagnostics/index.ts'
import type { FileFacts, IndexedFile } from '../source/index.ts'

/** By the facts, which outlast a change of the file's links. */
const texts = new WeakMap<FileFacts, SourceText>()

export function textOf({ facts, text }: IndexedFile): SourceText {
  if (!texts.has(facts)) texts.set(facts, new SourceText(facts.file, text))
  return texts.get(facts)!
}
