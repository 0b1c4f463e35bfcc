/** Where a specifier leads. `file` is relative to the root, and need not be a source file. */
export type Resolution =
  | {
      file: string
      /** A query such as `?raw` asks for something else than the file's exports. */
      asAsset?: true
      /** The files that it leads to on other platforms, by conditions such as `browser`. */
      others?: string[]
    }
  | 'unresolved'
  | External

/**
 * `uninstalled` has the form of a package's name. `outside` is a source file beyond the root.
 * `generated` is a module that a bundler's plugin makes up, and that may lead to the project's code.
 */
export type External = 'external' | 'uninstalled' | 'outside' | 'generated'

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
