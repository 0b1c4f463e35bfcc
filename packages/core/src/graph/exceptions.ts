/** The `@sage allow` comments of a file, each with the lines that it stands above. */
import type { Annotation, IndexedFile } from '../source/index.ts'
import { textOf } from './definitions.ts'

export interface Exception {
  readonly file: string
  readonly annotation: Annotation
  readonly boundary: string
  /** Empty if it gives none. */
  readonly reason: string
  readonly firstLine: number
  readonly lastLine: number
}

const COMMENT = /^\s*(?:\/\/|\{?\/\*.*\*\/\}?\s*$|\*|#(?![[\w]))/
/** The opening line of an import whose names stand on lines of their own. */
const OPEN_IMPORT =
  /^\s*(?:(?:import|export)(?: type| \w+,)? \{[^}]*|from .*\([^)]*|(?:pub\S* )?use [^;]*)$/

export function exceptionsIn(indexed: IndexedFile): Exception[] {
  const { file, annotations } = indexed.facts
  return annotations
    .filter(({ kind }) => kind === 'allow')
    .map((annotation) => {
      const source = textOf(indexed)
      // Other comments, such as a linter's, may have to stand right above the line too.
      let firstLine = annotation.line + 1
      while (COMMENT.test(source.line(firstLine) ?? '')) firstLine++

      let lastLine = firstLine
      if (OPEN_IMPORT.test(source.line(firstLine) ?? '')) {
        do lastLine++
        while (!/[;)]|\}(?!,)/.test(source.line(lastLine) ?? ';'))
      }
      const [, boundary, reason = ''] = /^(\w+)(?:\s*:\s*(.*))?/s.exec(annotation.text)!
      return { file, annotation, boundary, reason, firstLine, lastLine }
    })
}
