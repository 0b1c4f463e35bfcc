/** What the source code says about a unit of the model. All of it is JSON. */
import type { Place } from '@unplugin-sage/core/diagnostics'
import type { Counted, UseInfo } from '@unplugin-sage/core/query'

export type Position = Pick<Place, 'file' | 'line' | 'column'>

/** Some whole lines of a file. */
export interface Excerpt {
  readonly place: Position
  readonly startLine: number
  /** Absent if the file may not be served. */
  readonly text?: string
  /** How many more lines belong to it. */
  readonly linesLeftOut: number
}

export interface UnitCode {
  /** One for each annotation that names the unit. */
  readonly anchors: readonly (Excerpt & { readonly isMarker: boolean })[]
  /** Absent unless the unit is an operation whose body was checked. */
  readonly calls?: readonly CallUse[]
  /** Any of these may call it, or hold what it calls. */
  readonly unparsed: Unparsed
  /** If no annotation names it: those of them that may hold one. */
  readonly hiddenIn: Unparsed
}

/** Source files that do not parse. Nothing is known of their functions. */
export interface Unparsed {
  /** The syntax errors of the first few. */
  readonly places: readonly Position[]
  readonly total: number
}

/** A clause beside the calls that use it, or calls that have no clause. */
export interface CallUse {
  readonly status: 'undeclared' | 'undecided' | 'used' | 'unused'
  /** The id of the operation that is called, or of the context that is created. */
  readonly target: string
  readonly clause?: Position
  readonly sites: readonly CallSite[]
}

export interface CallSite extends Position {
  /** The helpers between the call and its target. */
  readonly through: readonly string[]
}

/** A function or a type of the source. */
export interface CodeSymbol extends Position {
  readonly name: string
  /** The id of the unit that it is anchored to. */
  readonly unit?: string
}

/** Any code that can call or be called, anchored or not. */
export interface SourceFunction extends CodeSymbol {
  readonly kind: 'function'
  /** Such as `src/cart.ts#Cart::total`. It outlasts edits. */
  readonly id: string
}

/** Who uses one anchored symbol. Counts include the items that are left out or withheld. */
export interface Usage {
  readonly symbol: CodeSymbol
  /** Absent for a type. */
  readonly calls?: Counted<CallerSite>
  /** Calls of the same name that could not be followed. */
  readonly unresolvedCalls: number
  /** Absent from the exported file of a large project. */
  readonly impact?: ImpactOnCode
}

export interface CallerSite extends Position, Pick<UseInfo, 'code' | 'tag' | 'through'>, Certain {
  readonly from: CodeSymbol
}

export interface Certain {
  readonly status: 'resolved' | 'ambiguous'
}

export interface ImpactOnCode {
  readonly callers: Counted<CodeSymbol & Certain & { readonly depth: number }>
  readonly implementations: Counted<CodeSymbol & Certain>
  readonly typeUses: Counted<CodeSymbol & Certain>
  readonly files: Counted<Certain & { readonly file: string }>
  readonly tests: Counted<Certain & { readonly file: string }>
}
