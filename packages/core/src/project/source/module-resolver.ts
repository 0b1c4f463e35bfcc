import { realpathSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { ResolverFactory } from 'oxc-resolver'
import type { NapiResolveOptions } from 'oxc-resolver'
import { dirname, isAbsolute, join, normalize, relative } from 'pathe'
import type { Workspace } from '../../source/index.ts'
import type { Resolution, ResolveModule } from '../../source/typescript/index.ts'
import type { LanguageOptions } from './language-options.ts'
import { sourceAt, WorkspacePackages } from './workspace-packages.ts'

const OPTIONS: NapiResolveOptions = {
  extensions: [
    '.ts',
    '.tsx',
    '.js',
    '.jsx',
    '.mts',
    '.mjs',
    '.cts',
    '.cjs',
    '.d.ts',
    '.json',
    '.vue',
    '.svelte',
  ],
  extensionAlias: {
    '.js': ['.ts', '.tsx', '.js', '.jsx', '.d.ts'],
    '.jsx': ['.tsx', '.ts', '.jsx'],
    '.mjs': ['.mts', '.mjs', '.d.mts'],
    '.cjs': ['.cts', '.cjs', '.d.cts'],
  },
  mainFields: ['source', 'module', 'main', 'types'],
  nodePath: false,
}

const RELATIVE = /^\.\.?(?:\/|$)/
const ASSET_QUERY = /[?&](?:raw|url|worker|sharedworker|inline)\b/
const BUILT = /(?:^|\/)(?:dist|build|out)\/|\.d\.[cm]?ts$/
const SCHEME = /^[a-z][a-z\d+.-]+:/i
const PACKAGE_NAME = /^(?:@[\w.-]+\/)?\w[\w.-]*(?:\/|$)/

type Kind = Parameters<ResolveModule>[2]

/** Answers are remembered, so make a new one whenever files or their configuration change. */
export function createModuleResolver(
  options: LanguageOptions,
  workspace: Workspace,
): ResolveModule {
  const resolver = new ModuleResolver(options, workspace)
  return (importer, specifier, kind) => {
    const answer = resolver.resolve(importer, specifier, kind)
    options.onResolve?.([importer, specifier, kind, answer])
    return answer
  }
}

class ModuleResolver {
  private readonly givenRoot: string
  private readonly root: string
  private readonly aliases: NonNullable<LanguageOptions['aliases']>
  private readonly files: ReadonlySet<string>
  private readonly packages: WorkspacePackages
  private readonly factories = new Map<string, ResolverFactory>()
  private readonly known = new Map<string, Resolution>()

  constructor({ root, aliases = [] }: LanguageOptions, workspace: Workspace) {
    this.givenRoot = root
    this.root = normalize(realpathSync(root))
    this.aliases = aliases
    this.files = new Set(workspace.files)
    this.packages = new WorkspacePackages(this.root, workspace.manifests, this.files)
  }

  resolve(importer: string, written: string, kind: Kind): Resolution {
    const specifier = this.withAlias(written).replace(/(?!^)\?.*$/s, '')
    const resolution = this.remembered(importer, specifier, kind)
    const asAsset = typeof resolution !== 'string' && ASSET_QUERY.test(written)
    return asAsset ? { ...resolution, asAsset } : resolution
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
    const alias = this.aliases.find(({ find }) =>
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
    if (!isPath && isBuiltin(specifier)) return 'external'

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
      const found = this.factory('import', true).findTsconfigSync(join(this.root, importer))
      return Object.keys(found?.tsconfig.compilerOptions.paths ?? {}).some(
        (pattern) => pattern.endsWith('/*') && specifier.startsWith(pattern.slice(0, -1)),
      )
    } catch {
      return false
    }
  }

  private locate(importer: string, specifier: string, kind: Kind): string | undefined {
    const from = join(this.root, importer)
    const { path, error } = this.factory(kind, true).resolveFileSync(from, specifier)
    if (path !== undefined) return path

    // A tsconfig that cannot be read must not hide the imports that do not need it.
    if (!error?.startsWith('Cannot find module')) {
      const plain = this.factory(kind, false).resolveFileSync(from, specifier).path
      if (plain !== undefined) return plain

      // Nor must a `package.json`, though the resolver gives up on all that is below it.
      const file =
        RELATIVE.test(specifier) && sourceAt(join(dirname(importer), specifier), this.files)
      if (file) return join(this.root, file)
    }

    // In Vite, `/src/a.ts` starts at the root.
    if (!specifier.startsWith('/') || specifier.startsWith(this.givenRoot)) return undefined
    return this.factory(kind, false).sync(this.root, `.${specifier}`).path
  }

  private factory(kind: Kind, readsTsconfig: boolean): ResolverFactory {
    const key = `${kind} ${readsTsconfig}`
    let factory = this.factories.get(key)

    if (!factory) {
      const conditionNames = ['source', kind, 'node', 'module']
      factory = new ResolverFactory({
        ...OPTIONS,
        conditionNames,
        ...(readsTsconfig && { tsconfig: 'auto' }),
      })
      this.factories.set(key, factory)
    }
    return factory
  }

  private inProject(path: string): string | undefined {
    const file = path.startsWith(`${this.root}/`)
      ? path.slice(this.root.length + 1)
      : relative(this.root, path)
    return /^\.\.\/|(?:^|\/)node_modules\//.test(file) || isAbsolute(file) ? undefined : file
  }
}
