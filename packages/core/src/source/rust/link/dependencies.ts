/** Which of a package's dependencies are packages of the project, and under which names. */
import { dirname, join } from 'pathe'
import { crateName, type Manifest, type Package, type Table, table, text } from './manifest.ts'

const DEPENDENCY_TABLES = /^(?:(?:dev|build)[-_])?dependencies$/

export function readDependencies(
  own: Package,
  manifest: Manifest,
  manifests: Map<string, Manifest>,
  packages: Map<string, Package>,
): void {
  const workspace = workspaceOf(manifest, manifests)
  const shared = table(table(workspace.toml.workspace).dependencies)
  const patches = table(table(workspace.toml.patch)['crates-io'])

  for (const [key, written] of dependencyEntries(manifest.toml)) {
    const isShared = table(written).workspace === true
    const entry = table(isShared ? shared[key] : written)
    const path = text(entry.path)
    const patch = text(table(patches[text(entry.package) ?? key]).path)

    let folder: string | undefined
    if (path !== undefined) folder = folderAt(isShared ? workspace : manifest, path)
    else if (patch !== undefined) folder = folderAt(workspace, patch)

    const found = folder === undefined ? undefined : packages.get(folder)
    const name = entry.package ? undefined : found?.library?.name
    own.dependencies.set(name ?? crateName(key), found)
  }
}

export function workspaceOf(manifest: Manifest, byFolder: Map<string, Manifest>): Manifest {
  const named = text(table(manifest.toml.package).workspace)
  if (named) return byFolder.get(folderAt(manifest, named)) ?? manifest

  for (let folder = manifest.folder; ; folder = dirname(folder)) {
    const candidate = byFolder.get(folder)
    if (candidate?.toml.workspace) return candidate
    if (folder === dirname(folder)) return manifest
  }
}

function dependencyEntries(toml: Table): [string, unknown][] {
  return [toml, ...Object.values(table(toml.target))]
    .flatMap((section) => Object.entries(table(section)))
    .filter(([key]) => DEPENDENCY_TABLES.test(key))
    .flatMap(([, dependencies]) => Object.entries(table(dependencies)))
}

function folderAt({ folder }: Manifest, path: string): string {
  return join(folder, path).replace(/\/$/, '')
}
