/** What a draft of boundaries is made of. */

/** A union, which becomes a part if a rule that holds names it. */
export interface Term {
  /** The name that it would like, in any spelling. */
  readonly name: string
  readonly set: string
}

/** Without its `;`. */
export type DraftClause = readonly (string | Term)[]

export interface Breach {
  readonly file: string
  readonly line: number
  /** Such as "imports src/db.ts". */
  readonly deed: string
}

/** Rules of one name and prose share a boundary. */
export interface Topic {
  readonly name: string
  readonly prose: string
}

export interface Rule extends Topic {
  /** They are written together, or not at all. */
  readonly clauses: readonly DraftClause[]
  /** None if it holds. */
  readonly breaches: readonly Breach[]
  /** Where the file would be too long, the lowest ranks stay. */
  readonly rank: number
}

export const holds = ({ breaches }: Rule): boolean => breaches.length === 0

export const RANKS = { main: 0, usual: 1, extra: 2 } as const

export function clause(
  words: TemplateStringsArray,
  ...values: (string | Term | DraftClause)[]
): DraftClause {
  return words.flatMap((text, at) => [text, values[at] ?? []].flat())
}

export const ignoringTypes = (one: DraftClause): DraftClause => clause`${one} ignoring types`

export function joined(items: readonly (string | Term | DraftClause)[], by: string): DraftClause {
  return items.flatMap((item, at) => (at === 0 ? item : [by, item].flat()))
}

/** By default, each term is written out. */
export function textOf(pieces: DraftClause, nameOf = (term: Term): string => term.set): string {
  return pieces.map((piece) => (typeof piece === 'string' ? piece : nameOf(piece))).join('')
}
