import type { FileText } from './reader.ts'
import type { SourceSnapshot } from './source-files.ts'

const MARKS = ['@sage', 'sage::', '{anchor}']
const answers = new WeakMap<FileText, boolean>()

export function mentionsMark(text: string): boolean {
  return MARKS.some((mark) => text.includes(mark))
}

/** Whether any source file could hold an annotation. If none can, nothing needs to be parsed. */
export function mayHoldAnnotations({ sources }: SourceSnapshot): boolean {
  for (const content of sources.values()) {
    const answer = answers.get(content) ?? content.mayBeAnnotated ?? mentionsMark(content.text)
    if (answer) return true
    answers.set(content, answer)
  }
  return false
}
