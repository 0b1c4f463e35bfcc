import type { SourceSymbol, SymbolIndex } from '../../source/index.ts'

/** Where an annotation stands: at a declaration or, without `symbol`, as a marker in a file. */
export interface Site {
  readonly file: string
  readonly index: SymbolIndex
  readonly symbol?: SourceSymbol
}

export interface Member extends Site {
  readonly symbol: SourceSymbol
}

/** A class that the draft may get, with the functions that would be its methods. */
export interface Candidate {
  /** The class, factory or object. A file alone stands for a class that needs a marker. */
  readonly site: Site
  /** As the code spells it. Absent for the functions of a file. */
  readonly name?: string
  readonly members: Member[]
}
