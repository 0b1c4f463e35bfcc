import type { Language } from '../../source/index.ts'
import { createLinker, readFile, tooDeep } from '../../source/typescript/index.ts'
import type { Detail } from '../../source/typescript/index.ts'
import type { LanguageOptions } from './language-options.ts'
import { createModuleResolver } from './module-resolver.ts'
import { crashesParser } from './parser-probe.ts'

export function loadLanguage(options: LanguageOptions): Promise<Language> {
  const language: Language<Detail> = {
    name: 'typescript',
    extract: (file, text) =>
      (crashesParser(file, text) ? tooDeep(file) : readFile(file, text)).facts,
    createLinker: (workspace) => createLinker(workspace, createModuleResolver(options, workspace)),
  }
  return Promise.resolve(language as Language)
}
