/**
 * Puts what bundlers say before Node's rules. In order of trust: where a running bundler led the
 * import, that bundler's aliases, the `alias` setting, and the config files.
 */
import { isAbsolute, join, resolve } from 'pathe'
import { isWithin, memoize, pathWithin } from '../../../util/index.ts'
import {
  type Alias,
  applyAlias,
  builtImportKey,
  type BuiltTarget,
  type BundlerConfig,
} from '../../bundlers.ts'
import type { Workspace } from '../../language.ts'
import type { Resolution, ResolveModule } from '../resolution.ts'
import { type Kind, ModuleResolver, type ResolverHost } from './module-resolver.ts'

const ASSET_QUERY = /[?&](?:raw|url|worker|sharedworker|inline)\b/

const isFound = (one: Resolution): boolean => one !== 'unresolved' && one !== 'uninstalled'

/** Answers are remembered, so make a new one whenever files or their configuration change. */
export function createModuleResolver(workspace: Workspace, host: ResolverHost): ResolveModule {
  const resolver = new BundlerResolver(workspace, host)
  return (importer, specifier, kind) => resolver.resolve(importer, specifier, kind)
}

interface Configs {
  /** Those of the nearest folder that has any, within the file's package. */
  readonly own: readonly BundlerConfig[]
  /** Those of the apps that may bundle the file. They count only for what is not found otherwise. */
  readonly borrowed: () => readonly BundlerConfig[]
}

class BundlerResolver {
  readonly #workspace: Workspace
  readonly #host: ResolverHost
  readonly #node: ModuleResolver
  readonly #stated: readonly Alias[]

  constructor(workspace: Workspace, host: ResolverHost) {
    this.#workspace = workspace
    this.#host = host
    this.#node = new ModuleResolver(workspace, host)
    this.#stated = Object.entries(workspace.alias ?? {})
      .map(([find, path]) => ({
        find: find.replace(/(?!^)\/$/, ''),
        replacement: resolve(host.root, path),
      }))
      .sort((a, b) => b.find.length - a.find.length)
  }

  resolve(importer: string, written: string, kind: Kind): Resolution {
    const expected = this.#expected(importer, written, kind)
    if (kind === 'folder') return expected

    const built = this.#workspace.builtImports?.get(builtImportKey(importer, written))
    const resolution = built
      ? anyOf(built.map((target) => this.#asBuilt(importer, written, kind, target, expected)))
      : expected
    const asAsset = typeof resolution !== 'string' && ASSET_QUERY.test(written)
    return asAsset ? { ...resolution, asAsset } : resolution
  }

  #asBuilt(
    importer: string,
    specifier: string,
    kind: Kind,
    target: BuiltTarget,
    expected: Resolution,
  ): Resolution {
    if (target === 'nothing') return 'external'
    if ('path' in target) {
      const found = this.#node.at(target.path)
      if (found === 'outside' && expected === 'external') return expected
      return this.#node.preferringSource(found, importer, specifier, kind)
    }

    if (this.#stated.some((alias) => applyAlias(alias, specifier) !== undefined)) return expected
    const behind = target.imports
      .map((path) => this.#node.at(path))
      .filter((one) => one !== 'external')
    if (typeof expected === 'string') return behind.length > 0 ? 'generated' : 'external'
    // It may be a wrapper around the file, as a plugin makes to turn CommonJS into a module.
    const wraps =
      behind.length > 0
        ? behind.every((one) => typeof one !== 'string' && one.file === expected.file)
        : target.id.includes(expected.file)
    return wraps ? expected : 'generated'
  }

  #expected(importer: string, written: string, kind: Kind): Resolution {
    const through = (aliases: readonly Alias[]): Resolution | undefined => {
      const all = this.#aliased(importer, written, kind, aliases)
      return all.find(isFound) ?? all[0]
    }
    const { aliases } = this.#host
    const given = aliases.length > 0 && this.#node.isInApp(importer) ? through(aliases) : undefined
    const aliased = given ?? through(this.#stated)
    if (aliased) return aliased

    let known: Resolution | undefined
    const plain = (): Resolution => (known ??= this.#node.resolve(importer, written, kind))
    if (!this.#workspace.bundlers?.length) return plain()
    const { own, borrowed } = this.#configsIn(importer.slice(0, importer.lastIndexOf('/') + 1))
    const by = (config: BundlerConfig): Resolution[] =>
      this.#configured(importer, written, kind, config, plain)

    const found = own.flatMap(by).filter(isFound)
    if (found.length > 0) return anyOf(found)
    if (isFound(plain())) return plain()
    const guessed = borrowed().flatMap(by).filter(isFound)
    return guessed.length > 0 ? anyOf(guessed) : plain()
  }

  /** What each alias that matches leads to. */
  #aliased(
    importer: string,
    written: string,
    kind: Kind,
    aliases: readonly Alias[],
    config?: BundlerConfig,
  ): Resolution[] {
    return aliases.flatMap((alias) => {
      const specifier = applyAlias(alias, written)
      if (specifier === undefined) return []
      const found = this.#node.resolve(importer, specifier, kind, config)
      return config ? this.#node.preferringSource(found, importer, written, kind) : found
    })
  }

  #configured(
    importer: string,
    written: string,
    kind: Kind,
    config: BundlerConfig,
    plain: () => Resolution,
  ): Resolution[] {
    const { aliases, plugins, root, extensions, modules, tsconfig } = config
    const aliased = this.#aliased(importer, written, kind, aliases, config).find(isFound)
    if (aliased) return [aliased]

    const follow = (specifier: string): Resolution =>
      this.#node.resolve(importer, specifier, kind, config)
    const isSearchChanged = extensions.length + modules.length > 0 || tsconfig !== undefined
    let unaided = isSearchChanged ? follow(written) : plain()
    if (!isFound(unaided) && written.startsWith('/')) unaided = follow(join(root, written))

    // A module such as `virtual:db` is found by nothing but a plugin.
    const isLeft = !isFound(unaided) || (unaided === 'external' && written.includes(':'))
    for (const plugin of kind === 'folder' ? [] : plugins) {
      const answers = plugin.isFirst || isLeft ? plugin.resolve(written) : []
      if (answers === 'generated') return [answers]
      const found = answers.flatMap((one) => (one === undefined ? [] : follow(one))).filter(isFound)
      if (found.length > 0) return answers.includes(undefined) ? [...found, unaided] : found
    }
    return [unaided]
  }

  /** The folder is relative to the root, and ends in `/` unless it is the root. */
  readonly #configsIn = memoize((folder: string): Configs => {
    const file = `${folder}_`
    const { packages } = this.#node
    const above = this.#workspace.bundlers!.filter(
      (config) =>
        isWithin(join(this.#host.root, file), config.folder) &&
        packages.isSamePackage(file, join(this.#relative(config.folder), '_')),
    )
    const nearest = Math.max(...above.map((config) => config.folder.length))
    const own = above.filter((config) => config.folder.length === nearest)
    let borrowed: BundlerConfig[] | undefined
    return {
      own,
      borrowed: () =>
        (borrowed ??= this.#workspace.bundlers!.filter(
          (config) => !own.includes(config) && this.#appOf(config)(file),
        )),
    }
  })

  readonly #appOf = memoize(({ folder, aliases }: BundlerConfig) =>
    this.#node.packages.appAt(
      this.#relative(folder),
      aliases.flatMap(({ replacement }) =>
        isAbsolute(replacement) ? (pathWithin(this.#host.root, replacement) ?? []) : [],
      ),
    ),
  )

  #relative(folder: string): string {
    return pathWithin(this.#host.root, folder) ?? ''
  }
}

/** Where builds differ, each of their files is checked. */
function anyOf(all: readonly Resolution[]): Resolution {
  if (all.length === 1) return all[0]
  const [file, ...others] = new Set(
    all.flatMap((one) => (typeof one === 'string' ? [] : [one.file, ...(one.others ?? [])])),
  )
  if (file === undefined) return all.find((one) => one !== 'external') ?? 'external'
  return others.length > 0 ? { file, others } : { file }
}
