/** Packages, their targets and their dependencies, from the manifests alone. */
import { basename, dirname, join } from 'pathe'
import { addTo } from '../../../util/index.ts'
import type { Workspace } from '../../language.ts'
import { readDependencies, workspaceOf } from './dependencies.ts'
import { crateName, parseManifest, table, tables, text } from './manifest.ts'
import type { Manifest, Package, Target } from './manifest.ts'

const TARGET_KINDS = [
  { key: 'bin', folder: 'src/bin', auto: 'autobins', isAuxiliary: false },
  { key: 'test', folder: 'tests', auto: 'autotests', isAuxiliary: false },
  { key: 'example', folder: 'examples', auto: 'autoexamples', isAuxiliary: true },
  { key: 'bench', folder: 'benches', auto: 'autobenches', isAuxiliary: true },
]

export function readPackages({ manifests, files }: Workspace): Package[] {
  const byFolder = new Map<string, Manifest>()
  for (const [path, text] of manifests) {
    if (basename(path) !== 'Cargo.toml') continue
    byFolder.set(dirname(path), { folder: dirname(path), toml: parseManifest(text) })
  }

  const sources = new Sources(files)
  const packages = new Map<string, Package>()
  for (const manifest of byFolder.values()) {
    if (!manifest.toml.package) continue
    packages.set(manifest.folder, readPackage(manifest, workspaceOf(manifest, byFolder), sources))
  }

  for (const [folder, own] of packages) {
    readDependencies(own, byFolder.get(folder)!, byFolder, packages)
  }
  return [...packages.values()].sort((a, b) => (a.folder < b.folder ? -1 : 1))
}

class Sources {
  readonly #all: Set<string>
  readonly #entries = new Map<string, string[]>()

  constructor(files: readonly string[]) {
    this.#all = new Set(files.filter((file) => file.endsWith('.rs')))
    for (const file of this.#all) {
      addTo(this.#entries, dirname(file), file)
      if (file.endsWith('/main.rs')) addTo(this.#entries, dirname(dirname(file)), file)
    }
  }

  has(file: string): boolean {
    return this.#all.has(file)
  }

  /** `folder/NAME.rs` and `folder/NAME/main.rs`. */
  entriesOf(folder: string): string[] {
    return this.#entries.get(folder) ?? []
  }
}

function readPackage({ folder, toml }: Manifest, workspace: Manifest, sources: Sources): Package {
  const settings = table(toml.package)
  const targets = new Map<string, Target>()
  const add = (file: string, isAuxiliary: boolean, name = ''): Target | undefined => {
    if (sources.has(file) && !targets.has(file)) targets.set(file, { file, name, isAuxiliary })
    return targets.get(file)
  }

  const lib = table(toml.lib)
  const libraryName = crateName(text(lib.name) ?? text(settings.name) ?? '')
  const hasLibrary = toml.lib !== undefined || settings.autolib !== false
  const libraryFile = join(folder, text(lib.path) ?? 'src/lib.rs')
  const library = hasLibrary ? add(libraryFile, false, libraryName) : undefined

  for (const kind of TARGET_KINDS) {
    const listed = tables(toml[kind.key])
    const isWanted = (name: unknown): boolean =>
      settings[kind.auto] !== false || listed.some((entry) => entry.name === name && !entry.path)

    for (const { path } of listed) if (text(path)) add(join(folder, text(path)!), kind.isAuxiliary)
    if (kind.key === 'bin' && isWanted(settings.name)) add(join(folder, 'src/main.rs'), false)
    for (const file of sources.entriesOf(join(folder, kind.folder))) {
      const name = file.endsWith('/main.rs') ? basename(dirname(file)) : basename(file, '.rs')
      if (isWanted(name)) add(file, kind.isAuxiliary)
    }
  }
  if (settings.build !== false) add(join(folder, text(settings.build) ?? 'build.rs'), true)

  const isInherited = table(settings.edition).workspace === true
  const { edition } = isInherited ? table(table(workspace.toml.workspace).package) : settings
  const isEdition2015 = edition === '2015' || (edition === undefined && !isInherited)
  return { folder, isEdition2015, library, targets: [...targets.values()], dependencies: new Map() }
}
