import type { Language, LanguageName } from '../../source/index.ts'
import type { LanguageOptions } from './language-options.ts'

const LOADERS = {
  typescript: () => import('./typescript.ts'),
  rust: () => import('./rust.ts'),
  python: () => import('./python.ts'),
} satisfies Record<LanguageName, unknown>

export async function loadLanguage(
  name: LanguageName,
  options: LanguageOptions,
): Promise<Language> {
  return (await LOADERS[name]()).loadLanguage(options)
}
