import type { CodeGraph, IndexedFile } from '@unplugin-sage/core/source'
import { cached } from '@unplugin-sage/core/util'
import type { Unparsed } from '../../shared/code.ts'

const MOST_PLACES = 3

export const unparsedFilesIn = cached(({ files }: CodeGraph): IndexedFile[] =>
  [...files.values()].filter(({ facts, links }) => facts.error && !links.unreachable),
)

export function describeUnparsed(files: readonly IndexedFile[]): Unparsed {
  const places = files
    .slice(0, MOST_PLACES)
    .map(({ facts: { file, error } }) => ({ file, line: error!.line, column: error!.column }))
  return { places, total: files.length }
}
