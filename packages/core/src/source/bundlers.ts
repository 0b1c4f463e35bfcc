/** What bundlers say of imports, in their config files and while they build. Paths are absolute. */

export interface Alias {
  readonly find: string | RegExp
  readonly replacement: string
}

const CONFIG_KINDS = [
  'vite',
  'webpack',
  'rspack',
  'rolldown',
  'rollup',
  'rsbuild',
  'astro',
  'nuxt',
  'svelte',
  'vue',
  'craco',
] as const

export type ConfigKind = (typeof CONFIG_KINDS)[number]

/** `vite.config.ts`, and the likes of `vite.config.lib.ts` and `webpack.prod.js`. */
const CONFIG_FILE = /^(?:(\w+)\.config(?:\.[\w-]+)?|(webpack|rspack)\.[\w.-]+)\.[cm]?[jt]s$/
const NOT_FOR_BUILDS = /\.(?:d|dev|development|test|spec|e2e)\./

export function configKindOf(name: string): ConfigKind | undefined {
  const [, first, second] = (!NOT_FOR_BUILDS.test(name) && CONFIG_FILE.exec(name)) || []
  return CONFIG_KINDS.find((kind) => kind === (first ?? second))
}

/** One build that a config file describes. */
export interface BundlerConfig {
  /** The one that holds the file. */
  readonly folder: string
  /** Where `/src/a.ts` starts. */
  readonly root: string
  readonly aliases: readonly Alias[]
  readonly extensions: readonly string[]
  /** The folders in which a bare name is looked for. */
  readonly modules: readonly string[]
  readonly tsconfig?: string
  /** Those that are written in the project, and resolve imports. */
  readonly plugins: readonly ResolvingPlugin[]
}

export interface ResolvingPlugin {
  /** It is asked before the bundler's own resolver, and not only if that finds nothing. */
  readonly isFirst: boolean
  /** Each specifier or path that it may give instead, with `undefined` for none. */
  resolve(specifier: string): readonly (string | undefined)[] | 'generated'
}

/** Where a running bundler leads an import. `nothing` is the empty module of `alias: false`. */
export type BuiltTarget =
  | { readonly path: string }
  /** A module that a plugin makes up, with the files that it imports, where those are known. */
  | { readonly id: string; readonly imports: readonly string[] }
  | 'nothing'

/** By `builtImportKey`. There are several targets if the builds for several platforms differ. */
export type BuiltImports = ReadonlyMap<string, readonly BuiltTarget[]>

/** The importer is relative to the root. */
export const builtImportKey = (importer: string, specifier: string): string =>
  `${importer}\0${specifier}`

/** An entry of `resolve.alias`. `name$` matches the bare name only, and `*` any text. */
export function aliasOf(find: string | RegExp, replacement: string): Alias {
  if (typeof find !== 'string' || !/.\$$|\*/.test(find)) return { find, replacement }
  const pattern = find
    .replace(/\$$/, '')
    .replace(/[^\w/*-]/g, '\\$&')
    .replace('*', '(.*)')
  return { find: new RegExp(`^${pattern}$`), replacement: replacement.replace('*', '$$1') }
}

/** The specifier with the alias applied, if that matches it. */
export function applyAlias({ find, replacement }: Alias, specifier: string): string | undefined {
  if (typeof find !== 'string') {
    return specifier.search(find) >= 0 ? specifier.replace(find, replacement) : undefined
  }
  const matches = specifier === find || specifier.startsWith(find.endsWith('/') ? find : `${find}/`)
  if (!matches) return undefined
  const rest = specifier.slice(find.length)
  return find.endsWith('/') ? replacement.replace(/\/?$/, '/') + rest : replacement + rest
}
