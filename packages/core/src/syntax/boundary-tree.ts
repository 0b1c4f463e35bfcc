/** The tree of a `.sage` file of parts and boundaries. */
import type { Range } from '../diagnostics/index.ts'
import type { Name, Prose } from './tree.ts'

export interface PatternNode extends Range {
  /** `files` is a string alone. */
  readonly kind: 'files' | 'each' | 'fn' | 'class' | 'extends' | 'decorated' | 'package' | 'global'
  readonly pattern: string
}

export type AtomNode =
  | PatternNode
  | (Range & { readonly kind: 'effect'; readonly name: Name })
  /** A part, or a built-in set. */
  | (Range & { readonly kind: 'name'; readonly name: Name })
  | (Range & { readonly kind: 'unit'; readonly id: string })

export interface CompoundNode extends Range {
  /** `except` has two terms. */
  readonly kind: 'union' | 'in' | 'except'
  readonly terms: readonly SetNode[]
}

export type SetNode = AtomNode | CompoundNode

export type Verb = 'imports' | 'loads' | 'calls' | 'reaches'

export interface BoundaryClauseNode extends Range {
  /** `confined` is `A imports only B`, and `through` is `A reaches B only through C`. */
  readonly kind:
    | 'never'
    | 'only'
    | 'confined'
    | 'through'
    | 'layers'
    | 'independent'
    | 'acyclic'
    | 'exposes'
    | 'belongs'
  /** The first four kinds have one. */
  readonly verb?: Verb
  /** In the order in which they are written. */
  readonly sets: readonly SetNode[]
  /** What `exposes` lists. */
  readonly files?: readonly string[]
  readonly ignoresTypes: boolean
}

export interface PartNode extends Range {
  readonly kind: 'part'
  readonly name: Name
  readonly set: SetNode
  readonly prose: Prose | null
}

export interface BoundaryNode extends Range {
  readonly kind: 'boundary'
  readonly name: Name
  readonly prose: Prose
  readonly clauses: readonly BoundaryClauseNode[]
}

export type RuleNode = PartNode | BoundaryNode

/** From left to right. The grammar limits how deep sets nest. */
export function atomsOf(set: SetNode): AtomNode[] {
  return 'terms' in set ? set.terms.flatMap(atomsOf) : [set]
}
