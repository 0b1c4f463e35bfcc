import { parentOf } from '../../../util/index.ts'
import type { Workspace } from '../../language.ts'
import { STANDARD_MODULES } from '../standard-names.ts'

/** The paths, without an extension, that a specifier may mean. None if it is missing. */
type ModuleSearch = readonly string[] | 'external'

const PYTHON_FILE = /\.pyi?$/
const PROJECT_FILE = /(?:^|\/)(?:pyproject\.toml|setup\.py)$/

export function pathIn(folder: string, name: string): string {
  return folder && name ? `${folder}/${name}` : folder || name
}

/** Finds modules among the project's files, as Python would from the likely entries of its path. */
export class ModulePaths {
  readonly #files: Set<string>
  /** Every folder with Python somewhere below it, and the names in it. */
  readonly #folders = new Map<string, Set<string>>()
  readonly #groups = new Map<string, string[][]>()
  readonly #projects = new Set<string>()

  constructor({ files, manifests }: Workspace) {
    this.#files = new Set(files.filter((file) => PYTHON_FILE.test(file)))
    for (const file of this.#files) this.#addEntry(file.replace(PYTHON_FILE, ''))

    for (const file of [...manifests.keys(), ...this.#files]) {
      const folder = parentOf(file)
      if (PROJECT_FILE.test(file) && !this.#isPackage(folder)) this.#projects.add(folder)
    }
  }

  /** A package comes before a module of its name, and source before a stub. */
  fileOf(path: string): string | undefined {
    const init = pathIn(path, '__init__')
    return [`${init}.py`, `${path}.py`, `${init}.pyi`, `${path}.pyi`].find((it) =>
      this.#files.has(it),
    )
  }

  exists(path: string): boolean {
    return this.#folders.has(path) || this.fileOf(path) !== undefined
  }

  /** The names of the modules and folders in a folder. */
  namesIn(path: string): ReadonlySet<string> | undefined {
    return this.#folders.get(path)
  }

  find(importer: string, specifier: string): ModuleSearch {
    return specifier.startsWith('.')
      ? this.#findRelative(importer, specifier)
      : this.#findAbsolute(importer, specifier)
  }

  #addEntry(path: string): void {
    for (let entry = path; entry !== ''; entry = parentOf(entry)) {
      const folder = parentOf(entry)
      const name = entry.slice(entry.lastIndexOf('/') + 1)
      if (this.#folders.get(folder)?.add(name)) return
      this.#folders.set(folder, new Set([name]))
    }
  }

  #findRelative(importer: string, specifier: string): ModuleSearch {
    const name = specifier.replace(/^\.+/, '')
    let folder = parentOf(importer)
    for (let level = specifier.length - name.length; level > 1; level--) {
      if (folder === '') return []
      folder = parentOf(folder)
    }

    const path = pathIn(folder, name.replaceAll('.', '/'))
    return this.exists(path) ? [path] : []
  }

  #findAbsolute(importer: string, specifier: string): ModuleSearch {
    const [top] = specifier.split('.', 1)
    const path = specifier.replaceAll('.', '/')
    const holdsTop = (root: string): boolean => {
      if (!this.#folders.get(root)?.has(top)) return false
      const file = this.fileOf(pathIn(root, top))
      // A script that imports its own name means an installed package.
      return file !== undefined && (file !== importer || this.#isPackage(pathIn(root, top)))
    }
    const pathsIn = (roots: string[]): string[] =>
      roots.map((root) => pathIn(root, path)).filter((it) => this.exists(it))

    const isStandard = STANDARD_MODULES.has(top)
    const groups = isStandard ? [this.#ownProjectRoots(importer)] : this.#rootGroupsOf(importer)
    for (const roots of groups) {
      const holders = roots.filter(holdsTop)
      if (holders.length > 0) return pathsIn(holders)
    }
    if (isStandard) return 'external'

    // A folder without `__init__.py` may share its name with an installed package.
    for (const roots of groups) {
      const paths = pathsIn(roots).filter((it) => this.fileOf(it) !== importer)
      if (paths.length > 0) return paths
    }
    return 'external'
  }

  #rootGroupsOf(importer: string): string[][] {
    const folder = parentOf(importer)
    let groups = this.#groups.get(folder)
    if (!groups) this.#groups.set(folder, (groups = this.#findRootGroups(importer)))
    return groups
  }

  /** The folders that could be on the path, the likeliest group first. */
  #findRootGroups(importer: string): string[][] {
    const ancestors = ancestorsOf(importer)
    const project = this.#projectOf(importer)
    const inside = ancestors.slice(0, ancestors.indexOf(project) + 1)
    const own = [...inside.filter((it) => !this.#isPackage(it)), ...this.#ownProjectRoots(importer)]
    const others = [...this.#projects, ''].flatMap((folder) => [folder, pathIn(folder, 'src')])

    // A stray `__init__.py` at the top of a project does not take it off the path.
    const stray = [project, pathIn(project, 'src')]
    return [own, others.filter((it) => !this.#isPackage(it)), stray].map((it) => [...new Set(it)])
  }

  #ownProjectRoots(importer: string): string[] {
    const project = this.#projectOf(importer)
    return [project, pathIn(project, 'src')].filter((root) => !this.#isPackage(root))
  }

  #projectOf(importer: string): string {
    return ancestorsOf(importer).find((folder) => this.#projects.has(folder)) ?? ''
  }

  #isPackage(folder: string): boolean {
    const init = pathIn(folder, '__init__')
    return this.#files.has(`${init}.py`) || this.#files.has(`${init}.pyi`)
  }
}

/** The folders around a file, from its own to the root. */
function ancestorsOf(file: string): string[] {
  const folders = [parentOf(file)]
  while (folders.at(-1) !== '') folders.push(parentOf(folders.at(-1)!))
  return folders
}
