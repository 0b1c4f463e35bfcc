/** The model as plain, immutable data: what imports and `sage contracts` give. */

/** What one operation is for, what it may do, and what it must never reach. */
export interface Contract<Id extends string = string> {
  /** Such as `shop::cart::Cart::total`. */
  readonly id: Id
  /** A `query` is a memoized product; a `fn` is ordinary work. */
  readonly kind: 'query' | 'fn'
  readonly abstract: boolean
  /** Markdown, exactly as it stands between its quotes. */
  readonly prose: string
  /** The result type, with declarations by id: `Option<shop::cart::Line>`. */
  readonly result: string
  /** The names of the fields that it may read. */
  readonly reads: readonly string[]
  readonly creates: readonly { readonly binding: string; readonly context: string }[]
  readonly invokes: readonly Permission[]
  /** Its own prohibitions, then those that it inherits, nearest first. */
  readonly forbids: readonly Prohibition[]
  /** The overrides of an abstract operation. */
  readonly dispatches: readonly string[]
}

export interface Permission {
  /** The named method and its overrides. */
  readonly targets: readonly string[]
  /** Written with `self.`. */
  readonly sameReceiver: boolean
}

export interface Prohibition extends Permission {
  readonly declaredBy: string
}

export interface ClassData<
  Id extends string = string,
  Methods = Readonly<Record<string, Contract>>,
> {
  readonly id: Id
  readonly name: string
  readonly kind: 'class' | 'context'
  readonly abstract: boolean
  readonly prose: string
  /** The id of its base. */
  readonly extends: string | null
  /** Its own fields. */
  readonly fields: readonly {
    readonly name: string
    readonly kind: 'identity' | 'input' | 'state'
    readonly type: string
  }[]
  /** By name, inherited methods included. */
  readonly methods: Methods
}

export interface FieldData {
  readonly name: string
  readonly prose: string
  readonly type: string
}

export interface VariantData {
  readonly name: string
  readonly kind: 'unit' | 'tuple' | 'named'
  readonly prose: string
  readonly elements: readonly string[]
  readonly fields: readonly FieldData[]
}

/** A struct, an enum or an opaque type. */
export interface TypeData<Id extends string = string> {
  readonly id: Id
  readonly name: string
  readonly kind: 'struct' | 'enum' | 'type'
  readonly prose: string
  readonly parameters: readonly string[]
  /** Empty unless it is a struct. */
  readonly fields: readonly FieldData[]
  /** Empty unless it is an enum. */
  readonly variants: readonly VariantData[]
}

/** A module, or the root of a crate. */
export interface ModuleData<
  Id extends string = string,
  Declarations = Readonly<Record<string, ClassData | TypeData>>,
> {
  readonly id: Id
  readonly name: string
  readonly kind: 'crate' | 'module'
  /** A crate's. A module has none. */
  readonly prose: string
  readonly declarations: Declarations
}

/** A named set of code. */
export interface PartData<Name extends string = string> {
  readonly name: Name
  readonly kind: 'part'
  /** Markdown, exactly as it stands between its quotes. Empty if it has none. */
  readonly prose: string
  /** Relative to the project's root. */
  readonly file: string
  readonly line: number
  /** As written: `each "src/features/*"`. */
  readonly set: string
}

/** Clauses over sets of code, with their reason. */
export interface BoundaryData<Name extends string = string> {
  readonly name: Name
  readonly kind: 'boundary'
  /** Markdown, exactly as it stands between its quotes. */
  readonly prose: string
  /** Relative to the project's root. */
  readonly file: string
  readonly line: number
  readonly clauses: readonly BoundaryClauseData[]
}

export interface BoundaryClauseData {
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
  readonly verb: 'imports' | 'loads' | 'calls' | 'reaches' | null
  /** Each as written, from left to right. */
  readonly sets: readonly string[]
  /** What `exposes` lists. */
  readonly files: readonly string[]
  readonly ignoresTypes: boolean
  /** The whole clause as written, without its `;`. */
  readonly text: string
  readonly line: number
}
