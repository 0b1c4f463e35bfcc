import type { Place } from '../diagnostics/index.ts'
import type { CallSite, Origin, SourceSymbol, Span, SymbolLink } from '../source/index.ts'
import type { Definition } from './definitions.ts'
import type { Certainty } from './walk.ts'

/** A site that does not lead outside the project. */
export interface Edge<Site> {
  /** The symbol that holds the site. */
  readonly from: Definition
  readonly site: Site
  readonly link: SymbolLink
  /** Unless it is `resolved`, the targets are only candidates, and there may be none. */
  readonly status: Certainty
  /** For a construction, the type and then its constructor. Sites share a list of candidates. */
  readonly targets: readonly Definition[]
  /** The member without a body that a call goes through, as of an interface. */
  readonly declaration: Definition | undefined
  /** The targets as this call runs them, where its arguments change what they call. */
  readonly entries?: readonly Definition[]
  /** One of the candidates runs, so a rule that each of them breaks is broken. */
  readonly isExhaustive?: boolean
  /** On each edge that value flow has added: where a target was put for it to find, by its symbol. */
  readonly stores?: ReadonlyMap<SourceSymbol, Place>
  /** The library's call that runs the targets, as a bus runs its handlers. */
  readonly through?: Origin
}

export type Call = Edge<CallSite>

/** The same for the edges of one place in a file. */
export const placeKeyOf = ({ site }: { readonly site: Span }): string =>
  `${site.line}:${site.column}`

export const entriesOf = ({ entries, targets }: Call): readonly Definition[] => entries ?? targets
