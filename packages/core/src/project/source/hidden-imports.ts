import { posix } from 'node:path'
import type { ImportLink, IndexedFile } from '../../source/index.ts'
import type { SourceSnapshot } from './files/source-files.ts'
import type { LanguageOptions } from './language-options.ts'

interface Doubtful {
  file: string
  specifier: string
  link: ImportLink
}

/** A server asks before each answer, mostly about the same files and folders. */
const known = new WeakMap<object, { folders: readonly string[]; doubtful: Doubtful[] }>()

/**
 * Whether a TypeScript import gained or lost its target in a folder that is never searched, as
 * when a tool generates an ignored module. Only imports that could have are resolved again.
 */
export async function hiddenImportChanged(
  files: readonly IndexedFile[],
  { sources, manifests, folders }: SourceSnapshot,
  options: LanguageOptions,
): Promise<boolean> {
  if (known.get(files)?.folders !== folders) {
    known.set(files, { folders, doubtful: doubtfulImports(files, folders) })
  }
  const { doubtful } = known.get(files)!
  if (doubtful.length === 0) return false

  const { createModuleResolver } = await import('./module-resolver.ts')
  const resolve = createModuleResolver(options, { files: [...sources.keys()], manifests })
  return doubtful.some(({ file, specifier, link }) => {
    const now = resolve(file, specifier, 'import')
    return typeof now === 'string' ? now !== link.status : now.file !== link.targets[0]
  })
}

function doubtfulImports(files: readonly IndexedFile[], folders: readonly string[]): Doubtful[] {
  const searched = new Set(folders.map((folder) => folder || '.'))
  const mayChange = ({ status, targets: [target] }: ImportLink): boolean =>
    target === undefined ? status === 'unresolved' : !searched.has(posix.dirname(target))

  return files.flatMap(({ facts, links }) =>
    links.imports.flatMap((link, at) =>
      mayChange(link) ? { file: facts.file, specifier: facts.imports[at].name, link } : [],
    ),
  )
}
