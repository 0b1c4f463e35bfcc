/** The packages that a project's manifests declare. */
import { parse as parseToml } from 'smol-toml'
import { parentOf } from '../util/index.ts'

/** A package of the project. `folder` is root-relative, and empty for the root. */
export interface Package {
  readonly folder: string
  readonly crateName: string
  readonly description?: string
}

const MANIFESTS = ['package.json', 'Cargo.toml', 'pyproject.toml']

/** By the path of the manifest. `name` is as that spells it. */
export function packagesIn(
  manifests: ReadonlyMap<string, string>,
): Map<string, Package & { readonly name: string }> {
  const packages = new Map<string, Package & { name: string }>()
  for (const [path, text] of manifests) {
    const { name, description } = packageTableIn(path, text) ?? {}
    if (!name || typeof name !== 'string') continue
    packages.set(path, {
      name,
      folder: parentOf(path),
      crateName: crateNameOf(name),
      description: typeof description === 'string' ? description : undefined,
    })
  }
  return packages
}

/** The nearest manifest that gives a name. In one folder, that of the file's language wins. */
export function mapFilesToPackages(
  manifests: ReadonlyMap<string, string>,
): (file: string) => (Package & { readonly name: string }) | undefined {
  const packages = packagesIn(manifests)

  return (file) => {
    const names = [manifestFor(file), ...MANIFESTS]
    for (let folder = parentOf(file); ; folder = parentOf(folder)) {
      for (const name of names) {
        const found = packages.get(folder ? `${folder}/${name}` : name)
        if (found) return found
      }
      if (folder === '') return undefined
    }
  }
}

/** `@acme/my-app` is `my_app`. */
export function crateNameOf(packageName: string): string {
  return packageName
    .replace(/^@[^/]*\//, '')
    .replace(/\W/g, '_')
    .replace(/^(?=\d)/, '_')
}

function manifestFor(file: string): string {
  if (file.endsWith('.rs')) return 'Cargo.toml'
  return /\.pyi?$/.test(file) ? 'pyproject.toml' : 'package.json'
}

interface Named {
  name?: unknown
  description?: unknown
}

function packageTableIn(path: string, text: string): Named | undefined {
  try {
    const manifest = (path.endsWith('.json') ? JSON.parse(text) : parseToml(text)) as Named & {
      package?: Named
      project?: Named
      tool?: { poetry?: Named }
    }
    const tables = [manifest, manifest.package, manifest.project, manifest.tool?.poetry]
    return tables.find((table) => typeof table?.name === 'string')
  } catch {
    // A broken manifest is its package manager's to report. Here it only names nothing.
    return undefined
  }
}
