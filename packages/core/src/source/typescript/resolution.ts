/** Where a specifier leads. `file` is relative to the root, and need not be a source file. */
export type Resolution =
  /** `asAsset`: a query such as `?raw` asks for something else than the file's exports. */
  { file: string; asAsset?: true } | 'external' | 'unresolved'

/**
 * Finding modules needs the file system, so the project layer supplies this. With the kind
 * `folder`, the specifier ends in `/`, and the answer's `file` is a folder.
 */
export type ResolveModule = (
  importer: string,
  specifier: string,
  kind: 'import' | 'require' | 'folder',
) => Resolution

/** The options of a tsconfig that keep imports which only types use. */
export interface EmitOptions {
  verbatimModuleSyntax?: boolean
  preserveValueImports?: boolean
  importsNotUsedAsValues?: string
  emitDecoratorMetadata?: boolean
}

/** All that linking asks of the file system. */
export interface Resolver {
  readonly resolve: ResolveModule
  readonly emitOptions: (file: string) => EmitOptions
}
