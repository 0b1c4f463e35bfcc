import { isSidecar } from '../../host/index.ts'
import { configKindOf, isTestFile, type LanguageName } from '../../source/index.ts'

const TYPESCRIPT = /\.(?:[cm]?[jt]s|[jt]sx|vue|svelte|astro|mdx)$/
const PYTHON = /\.pyi?$/
const MANIFEST = /(?:^|\/)(?:package\.json|Cargo\.toml|pyproject\.toml|setup\.(?:cfg|py))$/
const TSCONFIG = /(?:^|\/)[jt]sconfig[^/]*\.json$/

export function languageOf(file: string): LanguageName | undefined {
  if (isSidecar(file)) return undefined
  if (TYPESCRIPT.test(file)) return 'typescript'
  if (PYTHON.test(file)) return 'python'
  return file.endsWith('.rs') ? 'rust' : undefined
}

export const isManifest = (file: string): boolean => MANIFEST.test(file)

export const isTsconfig = (file: string): boolean => TSCONFIG.test(file)

export const isBundlerConfig = (file: string): boolean =>
  configKindOf(file.slice(file.lastIndexOf('/') + 1)) !== undefined && !isTestFile(file)
