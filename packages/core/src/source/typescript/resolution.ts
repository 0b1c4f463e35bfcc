/** Where a specifier leads. `file` is relative to the root, and need not be a source file. */
export type Resolution =
  /** `asAsset`: a query such as `?raw` asks for something else than the file's exports. */
  { file: string; asAsset?: true } | 'external' | 'unresolved'

/** Finding modules needs the file system, so the project layer supplies this. */
export type ResolveModule = (
  importer: string,
  specifier: string,
  kind: 'import' | 'require',
) => Resolution
