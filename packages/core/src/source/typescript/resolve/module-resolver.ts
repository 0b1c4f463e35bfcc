import { dirname, isAbsolute, join, relative } from 'pathe'
import type { Workspace } from '../../language.ts'
import type { Resolution, ResolveModule } from '../resolution.ts'
import { OutputFolders, type ReadCompilerOptions } from './output-folders.ts'
import { sourceAt, WorkspacePackages } from './workspace-packages.ts'

const RELATIVE = /^\.\.?(?:\/|$)/
const ASSET_QUERY = /[?&](?:raw|url|worker|sharedworker|inline)\b/
const BUILT = /(?:^|\/)(?:dist|build|out)\/|\.d\.[cm]?ts$/
const SCHEME = /^[a-z][a-z\d+.-]+:/i
const PACKAGE_NAME = /^(?:@[\w.-]+\/)?\w[\w.-]*(?:\/|$)/

type Kind = Parameters<ResolveModule>[2]

export interface Alias {
  readonly find: string | RegExp
  readonly replacement: string
}

/** What resolution needs from outside the index. Files and importers are root-relative. */
export interface ResolverHost {
  /** Real and absolute. */
  readonly root: string
  readonly aliases: readonly Alias[]
  isBuiltin(specifier: string): boolean
  /** The absolute path that Node's rules give, with or without the importer's tsconfig. */
  locate(
    importer: string,
    specifier: string,
    kind: Kind,
    readsTsconfig: boolean,
  ): { path?: string; error?: string }
  /** The keys of `paths` in the importer's tsconfig. It may throw. */
  pathPatterns(importer: string): string[]
  readonly compilerOptions: ReadCompilerOptions
}

/** Answers are remembered, so make a new one whenever files or their configuration change. */
export function createModuleResolver(workspace: Workspace, host: ResolverHost): ResolveModule {
  const resolver = new ModuleResolver(workspace, host)
  return (importer, specifier, kind) => resolver.resolve(importer, specifier, kind)
}

class ModuleResolver {
  private readonly host: ResolverHost
  private readonly root: string
  private readonly files: ReadonlySet<string>
  private readonly packages: WorkspacePackages
  private readonly known = new Map<string, Resolution>()

  constructor({ files, manifests }: Workspace, host: ResolverHost) {
    this.host = host
    this.root = host.root
    this.files = new Set(files)
    this.packages = new WorkspacePackages(
      manifests,
      this.files,
      new OutputFolders(host.compilerOptions),
    )
  }

  resolve(importer: string, written: string, kind: Kind): Resolution {
    const specifier = this.withAlias(written).replace(/(?!^)\?.*$/s, '')
    if (kind === 'folder') return this.resolveFolder(importer, specifier)

    const resolution = this.remembered(importer, specifier, kind)
    const asAsset = typeof resolution !== 'string' && ASSET_QUERY.test(written)
    return asAsset ? { ...resolution, asAsset } : resolution
  }

  private resolveFolder(importer: string, specifier: string): Resolution {
    const path = RELATIVE.test(specifier)
      ? join(this.root, dirname(importer), specifier)
      : this.locate(importer, specifier, 'folder')
    const folder = path === undefined ? undefined : this.inProject(path)
    if (folder !== undefined) return { file: folder.replace(/\/$/, '') }

    const isOurs = this.packages.resolve(importer, specifier, 'import', path !== undefined)
    const isPackage = PACKAGE_NAME.test(specifier) && !this.isMapped(importer, specifier)
    return SCHEME.test(specifier) || (isPackage && !isOurs) ? 'external' : 'unresolved'
  }

  /** Which tsconfig applies depends on the file, and a relative path only on its folder. */
  private remembered(importer: string, specifier: string, kind: Kind): Resolution {
    if (!RELATIVE.test(specifier)) return this.resolveAfresh(importer, specifier, kind)

    const key = `${importer.slice(0, importer.lastIndexOf('/') + 1)}\0${specifier}`
    let resolution = this.known.get(key)
    if (!resolution) {
      this.known.set(key, (resolution = this.resolveAfresh(importer, specifier, kind)))
    }
    return resolution
  }

  private withAlias(specifier: string): string {
    const alias = this.host.aliases.find(({ find }) =>
      typeof find === 'string'
        ? specifier === find || specifier.startsWith(`${find}/`)
        : specifier.search(find) >= 0,
    )
    return alias ? specifier.replace(alias.find, alias.replacement) : specifier
  }

  private resolveAfresh(importer: string, specifier: string, kind: Kind): Resolution {
    if (specifier.startsWith('node:')) return 'external'

    const path = this.locate(importer, specifier, kind)
    const file = path === undefined ? undefined : this.inProject(path)
    const isPath = RELATIVE.test(specifier) || isAbsolute(specifier)

    if (file !== undefined && this.files.has(file) && (isPath || !BUILT.test(file))) return { file }
    if (!isPath && this.host.isBuiltin(specifier)) return 'external'

    const isInstalled = path !== undefined && file === undefined
    const source = isPath
      ? undefined
      : this.packages.resolve(importer, specifier, kind, isInstalled)
    if (source && (source !== 'unresolved' || file === undefined)) return source
    if (file !== undefined) return { file }

    if (isInstalled || (!isPath && SCHEME.test(specifier))) return 'external'
    return PACKAGE_NAME.test(specifier) && !this.isMapped(importer, specifier)
      ? 'external'
      : 'unresolved'
  }

  /** `@app/gone` is a missing file, not a missing package, if `paths` has `@app/*`. */
  private isMapped(importer: string, specifier: string): boolean {
    if (!specifier.includes('/')) return false

    try {
      return this.host
        .pathPatterns(importer)
        .some((pattern) => pattern.endsWith('/*') && specifier.startsWith(pattern.slice(0, -1)))
    } catch {
      return false
    }
  }

  private locate(importer: string, specifier: string, kind: Kind): string | undefined {
    const { path, error } = this.host.locate(importer, specifier, kind, true)
    if (path !== undefined) return path

    // A tsconfig that cannot be read must not hide the imports that do not need it.
    if (!error?.startsWith('Cannot find module')) {
      const plain = this.host.locate(importer, specifier, kind, false).path
      if (plain !== undefined) return plain
    }

    // The host finds nothing below a broken `package.json`, and no file that is yet to be saved.
    const file =
      RELATIVE.test(specifier) && sourceAt(join(dirname(importer), specifier), this.files)
    if (file) return join(this.root, file)

    // In Vite, `/src/a.ts` starts at the root.
    if (!specifier.startsWith('/') || specifier.startsWith(this.root)) return undefined
    return this.host.locate('index.html', `.${specifier}`, kind, false).path
  }

  private inProject(path: string): string | undefined {
    const file = path.startsWith(`${this.root}/`)
      ? path.slice(this.root.length + 1)
      : relative(this.root, path)
    return /^\.\.\/|(?:^|\/)node_modules\//.test(file) || isAbsolute(file) ? undefined : file
  }
}
