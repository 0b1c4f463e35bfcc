/** The Python projects of a repository, and where their manifests say that their packages are. */
import { join } from 'pathe'
import { parse as parseToml } from 'smol-toml'
import { isRecord, parentOf } from '../../../util/index.ts'

export interface Project {
  /** The folders that hold its top-level packages, besides its own. */
  roots: string[]
  /** The folder of each package that is installed under another name than the folder has. */
  renamed: Map<string, string>
  /** The text of its manifests in lower case, if they list dependencies. */
  listing?: string
}

/** A folder of the manifest's own, and the package that it is. Without a name it holds packages. */
type Place = [name: string, folder: string]

const READERS: Record<string, (text: string) => Place[]> = {
  'pyproject.toml': readPyproject,
  'setup.cfg': readSetupCfg,
  'setup.py': readSetupPy,
}
const DESCRIBES_PACKAGE = /^\[(?:metadata|options)[\].]/m
const LISTS_DEPENDENCIES = /\bdependencies\b|\binstall_requires\b/

/** By folder. `isPackage` tells a module named `setup.py` from a manifest. */
export function findProjects(
  manifests: ReadonlyMap<string, string>,
  isPackage: (folder: string) => boolean,
): Map<string, Project> {
  const projects = new Map<string, Project>()

  for (const [file, text] of manifests) {
    const folder = parentOf(file)
    const kind = file.slice(file.lastIndexOf('/') + 1)
    if (!Object.hasOwn(READERS, kind) || isPackage(folder)) continue
    // Linters keep their settings in a `setup.cfg` too.
    if (kind === 'setup.cfg' && !DESCRIBES_PACKAGE.test(text)) continue

    const inside = (path: string): string => join(folder, path).replace(/^\.\/?$|\/$/, '')
    const project: Project = projects.get(folder) ?? { roots: [inside('src')], renamed: new Map() }
    projects.set(folder, project)
    if (LISTS_DEPENDENCIES.test(text)) {
      project.listing = `${project.listing ?? ''}${text.toLowerCase()}`
    }

    for (const [name, written] of READERS[kind](text)) {
      const path = inside(written)
      const tail = `/${name.replaceAll('.', '/')}`
      if (name === '') project.roots.push(path)
      else if (`/${path}`.endsWith(tail)) project.roots.push(path.slice(0, -tail.length))
      else project.renamed.set(name, path)
    }
  }
  return projects
}

function readPyproject(text: string): Place[] {
  let tool: unknown
  try {
    tool = parseToml(text).tool
  } catch {
    return []
  }
  const at = (...keys: string[]): unknown[] =>
    keys.reduce<unknown[]>(
      (values, key) => values.flatMap((value) => (isRecord(value) && value[key]) || []),
      [tool],
    )
  const entries = (...keys: string[]): [string, unknown][] =>
    at(...keys).flatMap((value) => (isRecord(value) ? Object.entries(value) : []))
  const hatch = (key: string): unknown[] => [
    ...at('hatch', 'build', key),
    ...at('hatch', 'build', 'targets', 'wheel', key),
  ]

  const roots = [
    at('setuptools', 'packages', 'find', 'where'),
    at('poetry', 'packages', 'from'),
    at('maturin', 'python-source'),
    at('pdm', 'build', 'package-dir'),
    at('uv', 'build-backend', 'module-root'),
    at('pytest', 'ini_options', 'pythonpath'),
    at('pytest', 'pythonpath'),
    at('pyright', 'extraPaths'),
    hatch('sources').flatMap((value) => (isRecord(value) ? Object.keys(value) : value)),
    [...hatch('packages'), ...at('scikit-build', 'wheel', 'packages')].map(
      (path) => typeof path === 'string' && parentOf(path.replace(/\/$/, '')),
    ),
  ].flat()
  const places = [...roots.map((root) => ['', root]), ...entries('setuptools', 'package-dir')]
  return places.filter((place): place is Place => typeof place[1] === 'string')
}

function readSetupCfg(text: string): Place[] {
  const value = (key: string): string[] =>
    new RegExp(String.raw`^${key}[ \t]*[=:](.*(?:\r?\n[ \t]+.*)*)`, 'm')
      .exec(text)?.[1]
      .split(/[\n,]/)
      .filter((item) => item.trim() !== '') ?? []

  return [...value('package_dir'), ...value('where')].map((item): Place => {
    const [folder, name = ''] = item.split('=').toReversed()
    return [name.trim(), folder.trim()]
  })
}

/** Only a `package_dir` that is written out. */
function readSetupPy(text: string): Place[] {
  const table = /\bpackage_dir\s*=\s*\{([^{}]*)\}/.exec(text)?.[1] ?? ''
  const pairs = table.matchAll(/["']([\w.]*)["']\s*:\s*["']([^"'\n]*)["']/g)
  return [...pairs].map(([, name, folder]) => [name, folder])
}
