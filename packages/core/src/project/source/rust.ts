import type { Language } from '../../source/index.ts'
import { createRust } from '../../source/rust/index.ts'
import type { LanguageOptions } from './language-options.ts'
import { loadParser } from './tree-sitter.ts'

export async function loadLanguage(_options: LanguageOptions): Promise<Language> {
  return createRust(await loadParser('rust')) as Language
}
