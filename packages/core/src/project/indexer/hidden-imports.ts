import { loadResolver, type ResolverOptions } from '../../host/index.ts'
import type { ImportLink, IndexedFile } from '../../source/index.ts'
import { parentOf } from '../../util/index.ts'
import type { Layout } from './sources.ts'

interface Unsettled {
  file: string
  specifier: string
  link: ImportLink
}

/** A server asks before each answer, mostly about the same files and folders. */
const known = new WeakMap<object, { folders: readonly string[]; unsettled: Unsettled[] }>()

/**
 * Whether a TypeScript import gained or lost its target in a folder that is never searched, as
 * when a tool generates an ignored module. Only imports that could have are resolved again.
 */
export async function hiddenImportChanged(
  files: readonly IndexedFile[],
  layout: Layout,
  options: ResolverOptions,
): Promise<boolean> {
  const { folders } = layout.tree
  if (known.get(files)?.folders !== folders) {
    known.set(files, { folders, unsettled: unsettledImports(files, folders) })
  }
  const { unsettled } = known.get(files)!
  if (unsettled.length === 0) return false

  const { resolve } = (await loadResolver(options))(layout)
  return unsettled.some(({ file, specifier, link }) => {
    const now = resolve(file, specifier, 'import')
    return typeof now === 'string' ? now !== link.status : now.file !== link.targets[0]
  })
}

function unsettledImports(files: readonly IndexedFile[], folders: readonly string[]): Unsettled[] {
  const searched = new Set(folders)
  const mayChange = ({ status, targets: [target] }: ImportLink): boolean =>
    target === undefined ? status === 'unresolved' : !searched.has(parentOf(target))

  return files.flatMap(({ facts, links }) =>
    links.imports.flatMap((link, at) => {
      const { name, pattern, computed } = facts.imports[at]
      return !pattern && !computed && mayChange(link)
        ? { file: facts.file, specifier: name, link }
        : []
    }),
  )
}
