import type { Resolution, ResolveModule } from '../../source/typescript/index.ts'

/** What a linker asked the module resolver, and the answer. */
export type ResolvedImport = [...Parameters<ResolveModule>, answer: Resolution]

export interface LanguageOptions {
  /** The project's root, as an absolute path. */
  root: string
  /** The bundler's aliases, in the order that it tries them. */
  aliases?: readonly { find: string | RegExp; replacement: string }[]
  onResolve?: (resolved: ResolvedImport) => void
}
