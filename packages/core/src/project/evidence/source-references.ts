import type { SourceSnapshot } from '../source/index.ts'

const REFERENCE = /(?<!\$)\{spec\}`[^`\s]+`/

/** Whether the source must be parsed for its references alone. */
export function mayReferToRules({ sources }: SourceSnapshot): boolean {
  return [...sources.values()].some(({ text }) => REFERENCE.test(text))
}
