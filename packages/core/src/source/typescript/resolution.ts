/** Where a specifier leads. `file` is relative to the root, and need not be a source file. */
export type Resolution = { file: string } | 'external' | 'unresolved'

/** Finding modules needs the file system, so the project layer supplies this. */
export type ResolveModule = (
  importer: string,
  specifier: string,
  kind: 'import' | 'require',
) => Resolution
