/** What the facts of a TypeScript file depend on besides its text: its parser, and its auto-imports. */
import {
  digest,
  type FileSystem,
  findParser,
  frameworkOf,
  type InstalledParser,
  loadTemplateParser,
} from '../../host/index.ts'
import type { ProjectFault } from '../../source/index.ts'
import { LineMap } from '../../source/shared/index.ts'
import type { AutoImports, Surroundings } from '../../source/typescript/surroundings.ts'
import { cached, childOf, foldersAbove } from '../../util/index.ts'
import type { AutoImportFiles, DeclarationFile } from './auto-import-files.ts'

/** By the extension and the package's folder, for each pair that has a file. */
export type Parsers = ReadonlyMap<string, InstalledParser | undefined>

interface Found {
  readonly manifests: ReadonlyMap<string, string>
  readonly parsers: Parsers
  readonly autoImports: AutoImportFiles
}

function parserKeyOf(file: string, manifests: Found['manifests']): string | undefined {
  const framework = frameworkOf(file)
  const folder =
    framework && foldersAbove(file).findLast((at) => manifests.has(`${at}/package.json`))
  return framework && `${framework}/${folder ?? ''}`
}

export function findParsers(
  files: FileSystem,
  root: string,
  sources: Iterable<string>,
  manifests: Found['manifests'],
): Parsers {
  const parsers = new Map<string, InstalledParser | undefined>()
  for (const file of sources) {
    const key = parserKeyOf(file, manifests)
    if (key === undefined || parsers.has(key)) continue
    const [framework, ...folders] = key.split('/')
    parsers.set(key, findParser(files, childOf(root, folders.join('/')), framework))
  }
  return parsers
}

/** Differs whenever the surroundings of a file may. */
export const surroundingsKey = cached(({ parsers, autoImports }: Found): string =>
  parsers.size + autoImports.found.length === 0
    ? ''
    : digest([JSON.stringify([[...parsers], autoImports.found])]),
)

export async function loadSurroundings(found: Found): Promise<(file: string) => Surroundings> {
  const { byScope } = await tablesOf(found.autoImports.found)
  const parsers = new Map<string, Surroundings['parser']>()
  for (const [key, installed] of found.parsers) {
    parsers.set(key, await loadTemplateParser(key.split('/')[0], installed))
  }

  return (file) => {
    const scope = byScope.size > 0 ? foldersAbove(file).findLast((at) => byScope.has(at)) : ''
    const parser = parsers.get(parserKeyOf(file, found.manifests) ?? '')
    return { parser, autoImports: byScope.get(scope ?? '') }
  }
}

/** Declarations that are missing or do not parse would let auto-imported names pass for globals. */
export async function findAutoImportFaults(files: AutoImportFiles): Promise<ProjectFault[]> {
  return [...files.missing, ...(await tablesOf(files.found)).faults]
}

const tablesOf = cached(async (files: readonly DeclarationFile[]) => {
  const byScope = new Map<string, AutoImports>()
  const faults: ProjectFault[] = []
  if (files.length === 0) return { byScope, faults }

  const { noAutoImports, readDeclarations } =
    await import('../../source/typescript/auto-imports/declarations.ts')
  for (const { file, scope, text } of files) {
    if (!byScope.has(scope)) byScope.set(scope, noAutoImports())
    const failure = readDeclarations(file, text, byScope.get(scope)!)
    if (!failure) continue

    const { line, column } = new LineMap(text).span(failure.offset, failure.offset)
    const message = `Its auto-imports cannot be read: ${failure.message}. Generate it again.`
    faults.push({ file, line, column, message, affects: scope })
  }
  return { byScope, faults }
})
