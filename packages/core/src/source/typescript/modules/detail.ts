/** What linking must know of an import, besides its site. */
export interface ImportDetail {
  isRequire?: true
  /** Written as `import type` or `export type`, or standing in a type or an ambient module. */
  isType?: true
  /**
   * For each name of a statement that the compiler may leave out. Absent where it never does, as
   * in JavaScript.
   */
  uses?: Use[]
}

/**
 * - `type`: it is marked as a type.
 * - `none`: only types use it, or nothing does.
 * - `metadata`: only types use it, and one of them stands in a decorated signature.
 */
export type Use = 'type' | 'none' | 'metadata' | 'value'

export interface ModuleDetail {
  /** Parallel to `FileFacts.imports`. */
  imports: ImportDetail[]
}
