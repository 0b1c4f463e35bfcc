import type { FileFacts, LanguageName, SyntaxFault } from '../facts.ts'

/** Facts with empty lists: to be filled, or, with an `error`, those of a file that does not parse. */
export function emptyFacts<Detail>(
  file: string,
  language: LanguageName,
  detail: Detail,
  error?: SyntaxFault,
): FileFacts<Detail> {
  return {
    file,
    language,
    ...(error && { error }),
    symbols: [],
    imports: [],
    calls: [],
    typeUses: [],
    fieldReads: [],
    annotations: [],
    ruleComments: [],
    detail,
  }
}
