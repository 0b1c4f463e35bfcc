import type { Language } from '../../source/index.ts'
import { createPython } from '../../source/python/index.ts'
import type { LanguageOptions } from './language-options.ts'
import { loadParser } from './tree-sitter.ts'

export async function loadLanguage(_options: LanguageOptions): Promise<Language> {
  return createPython(await loadParser('python')) as Language
}
