import type { Language } from '../../source/index.ts'
import type { LanguageOptions } from './language-options.ts'

export function loadLanguage(_options: LanguageOptions): Promise<Language> {
  return Promise.reject(new Error('There is no rust indexer yet.'))
}
