/** The project's own packages, followed to their source whether or not they are built or linked. */
import { dirname, join } from 'pathe'
import { matchGlob } from '../../../util/globs.ts'
import { addTo, cached, isRecord, isWithin, reachable } from '../../../util/index.ts'
import type { Resolution } from '../resolution.ts'
import type { OutputFolders } from './output-folders.ts'
import { entriesOf, type Manifest, platformsOf, targetsIn } from './package-entries.ts'

interface Package {
  folder: string
  manifest: Manifest
}

const EXTENSIONS = ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs', '.vue', '.svelte']
const BUILT_EXTENSION = /(?:\.d)?\.[cm]?[jt]sx?$/
const OUTPUT_FOLDER = /^(?:\.\/)?(?:dist|build|lib|out|esm|cjs)\/(?:(?:esm?|cjs|types|src)\/)?/
const SPECIFIER = /^((?:@[^/]+\/)?[^/]+)(.*)$/s
const DEPENDENCY_FIELDS = ['dependencies', 'devDependencies', 'peerDependencies']
const LOCAL_RANGE = /^(?:workspace:|file:|link:|portal:|\*$)/

const platformsIn = cached(platformsOf)

export class WorkspacePackages {
  private readonly files: ReadonlySet<string>
  private readonly outputs: OutputFolders
  private readonly byName = new Map<string, Package[]>()
  private readonly byFolder = new Map<string, Package>()

  constructor(
    manifests: ReadonlyMap<string, string>,
    files: ReadonlySet<string>,
    outputs: OutputFolders,
  ) {
    this.outputs = outputs
    this.files = files

    for (const [path, text] of manifests) {
      const manifest = /(?:^|\/)package\.json$/.test(path) ? parseManifest(text) : undefined
      if (!manifest) continue

      const found = { folder: dirname(path), manifest }
      this.byFolder.set(found.folder, found)
      if (typeof manifest.name !== 'string') continue
      addTo(this.byName, manifest.name, found)
    }
  }

  /**
   * Returns nothing if the specifier names no package of the project. `isInstalled` says that
   * it leads to a copy in `node_modules`, which is then what the importer really gets.
   */
  resolve(
    importer: string,
    specifier: string,
    kind: string,
    isInstalled: boolean,
    platform?: string,
  ): Resolution | undefined {
    if (isInstalled) return undefined
    const conditions = { kind, platform }

    if (specifier.startsWith('#')) {
      const own = this.packageOf(importer)
      return own && this.sourceOf(own, targetsIn(own.manifest.imports, specifier, conditions))
    }

    const [, name = '', subpath] = SPECIFIER.exec(specifier) ?? []
    if (!this.byName.has(name)) return undefined

    const own = this.packageOf(importer)
    const named = this.byName.get(name)!.filter((each) => this.canMean(own, name, each))
    if (named.length === 0) return undefined

    const target = named.length === 1 ? named[0] : named.find((each) => each === own)
    return (
      (target && this.sourceOf(target, entriesOf(target.manifest, `.${subpath}`, conditions))) ??
      'unresolved'
    )
  }

  /** The file that each platform gets, where the specifier's package tells platforms apart. */
  byPlatform(importer: string, specifier: string, kind: string): Map<string, string> {
    const owners = specifier.startsWith('#')
      ? [this.packageOf(importer) ?? []].flat()
      : (this.byName.get(SPECIFIER.exec(specifier)?.[1] ?? '') ?? [])
    const files = new Map<string, string>()
    for (const platform of owners.flatMap(({ manifest }) => platformsIn(manifest))) {
      const found = this.resolve(importer, specifier, kind, false, platform)
      if (typeof found === 'object') files.set(platform, found.file)
    }
    return files
  }

  /**
   * Whether a file may be part of the app in `folder`: it lies in the app's package, in a package
   * that this depends on or that holds one of `targets`, or loose in a package around them.
   */
  appAt(folder: string, targets: readonly string[]): (file: string) => boolean {
    const own = this.packageOf(join(folder, 'package.json'))
    const aliased = targets.flatMap((target) => this.packageOf(join(target, 'package.json')) ?? [])
    const used = reachable([...(own ? [own] : []), ...aliased], ({ manifest }) =>
      DEPENDENCY_FIELDS.flatMap((field) => Object.keys(manifest[field] ?? {})).flatMap(
        (name) => this.byName.get(name) ?? [],
      ),
    )
    const holds = (one: Package | undefined, path: string): boolean =>
      !one || one.folder === '.' || isWithin(path, one.folder)

    return (file) => {
      const owner = this.packageOf(file)
      return holds(own, file) || holds(owner, folder) || used.has(owner!)
    }
  }

  isSamePackage(first: string, second: string): boolean {
    return this.packageOf(first) === this.packageOf(second)
  }

  /** A dependency on a version means the registry's package, unless ours is a workspace. */
  private canMean(importer: Package | undefined, name: string, target: Package): boolean {
    const range = DEPENDENCY_FIELDS.map((field) => importer?.manifest[field])
      .map((list) => (isRecord(list) && Object.hasOwn(list, name) ? list[name] : undefined))
      .find((value) => typeof value === 'string')

    return !range || LOCAL_RANGE.test(range) || importer === target || this.isWorkspace(target)
  }

  private isWorkspace({ folder }: Package): boolean {
    for (let parent = folder; parent !== '.';) {
      parent = dirname(parent)
      const workspaces = this.byFolder.get(parent)?.manifest.workspaces
      const globs: unknown = isRecord(workspaces) ? workspaces.packages : workspaces
      if (!Array.isArray(globs)) continue

      const path = parent === '.' ? folder : folder.slice(parent.length + 1)
      const included = globs.filter((glob) => typeof glob === 'string' && /^[^!]/.test(glob))
      const folders = included.map((glob: string) => glob.replace(/\/$/, ''))
      if (folders.some((glob) => glob !== '' && matchGlob(glob)(path))) return true
    }
    return false
  }

  private packageOf(file: string): Package | undefined {
    for (let folder = dirname(file); ; folder = dirname(folder)) {
      const found = this.byFolder.get(folder)
      if (found || folder === '.') return found
    }
  }

  /** An entry that is built output stands for the file of the same name under `src`. */
  private sourceOf({ folder }: Package, entries: string[]): Resolution | undefined {
    const stated = entries.flatMap((entry) => this.outputs.sourcesOf(folder, entry))
    const sources = entries.map((entry) => entry.replace(OUTPUT_FOLDER, 'src/'))

    for (const entry of [...stated, ...sources, ...entries]) {
      const file = sourceAt(join(folder, entry), this.files)
      if (file) return { file }
    }
    return undefined
  }
}

/** The source file at a path that may lack its extension, have a built one, or be a folder. */
export function sourceAt(
  path: string,
  files: Pick<ReadonlySet<string>, 'has'>,
): string | undefined {
  const stem = path.replace(BUILT_EXTENSION, '')
  const candidates = [
    path,
    ...EXTENSIONS.map((extension) => stem + extension),
    ...EXTENSIONS.map((extension) => join(path, `index${extension}`)),
  ]
  return candidates.find((each) => files.has(each) && !/\.d\.[cm]?ts$/.test(each))
}

function parseManifest(text: string): Manifest | undefined {
  try {
    const value: unknown = JSON.parse(text)
    return isRecord(value) ? value : undefined
  } catch {
    return undefined
  }
}
