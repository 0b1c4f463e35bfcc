/** What reading a file needs besides its text. It loads nothing, so any layer may import it. */

/** The package whose `parse` made a tree. `astro` and `astro-rs` are Astro's two compilers. */
export type ParserKind = 'vue' | 'svelte' | 'astro' | 'astro-rs' | 'mdx'

/** A framework's own parser. Each is large, so the host loads it. */
export interface TemplateParser {
  readonly kind: ParserKind
  parse(text: string, options?: object): unknown
}

/** What a name stands for in the files that use it without importing it. */
export interface AutoImport {
  /** A package or an alias, or with `isPath`, a path from the project's root. */
  readonly from: string
  readonly isPath: boolean
  /** The name that the module exports, or `*`. */
  readonly imported: string
}

export interface AutoImports {
  readonly values: Map<string, AutoImport>
  readonly types: Map<string, AutoImport>
  /** The values that Vue's templates see too. */
  readonly inTemplates: Map<string, AutoImport>
  /** Vue's components by their name in PascalCase, and its directives as `vName`. */
  readonly components: Map<string, AutoImport>
}

export interface Surroundings {
  readonly parser?: TemplateParser
  readonly autoImports?: AutoImports
}
