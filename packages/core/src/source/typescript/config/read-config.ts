/** Finds what a bundler's config file says about imports. */
import { basename, dirname, isAbsolute, join, resolve } from 'pathe'
import { firstTime, isWithin, memoize } from '../../../util/index.ts'
import { aliasOf, type BundlerConfig, configKindOf, type ConfigKind } from '../../bundlers.ts'
import { Choices, TooComplex } from './choices.ts'
import { type ConfigHost, Interpreter } from './interpreter.ts'
import {
  call,
  merge,
  type Place,
  Table,
  Unknown,
  unknownIn,
  type Value,
  valueAt,
} from './values.ts'

/** Where each kind of config keeps its aliases. */
const ALIASES: Record<ConfigKind, string[]> = {
  vite: ['resolve.alias'],
  webpack: ['resolve.alias'],
  rspack: ['resolve.alias'],
  rolldown: ['resolve.alias'],
  rollup: [],
  rsbuild: ['resolve.alias', 'source.alias'],
  astro: ['vite.resolve.alias'],
  nuxt: ['alias', 'vite.resolve.alias'],
  svelte: ['kit.alias'],
  vue: ['configureWebpack.resolve.alias'],
  craco: ['webpack.alias'],
}

/** What a config that is a function is called with, for a plain build. */
const buildEnvironment = (): Table =>
  Table.of({ command: 'build', mode: 'production' }, new Unknown())

const IMPORTS_OWN_FILE = /\b(?:from|import)\s*\(?\s*['"][./~@#$]/

export interface ReadConfig {
  /** One for each build that it describes, and for each outcome of its unknown conditions. */
  readonly configs: BundlerConfig[]
  /** The first expression that hides aliases. */
  readonly unknown?: Place
}

/** `folder` is where the bundler runs. Both paths are absolute. */
export function readConfig(file: string, folder: string, host: ConfigHost): ReadConfig {
  const kind = configKindOf(basename(file))!
  const choices = new Choices()
  const configs: BundlerConfig[] = []
  let unknown: Place | undefined
  let hasPlugins = false
  let hasAliases = false
  const note = (value?: Unknown): void => void (unknown ??= value?.place ?? { file, offset: 0 })

  const watching: ConfigHost = {
    ...host,
    scriptAt(path) {
      const script = host.scriptAt(path)
      const text = script?.code ?? host.read(path) ?? ''
      hasPlugins ||= /\bresolveId\b|plugin-alias|\bconfig\s*[(:][^]*\balias\b/.test(text)
      hasAliases ||= /\balias\b/.test(text)
      return script
    },
  }

  function read(): BundlerConfig[] {
    const exported = new Interpreter(watching, folder, choices).exportsOf(file).get('default')
    return tablesIn(exported, note).map((table) => {
      const plugins = hasPlugins ? flatten(table.get('plugins')) : []
      const config = plugins.reduce(withConfigHook, table)
      return describe({ kind, folder, host, choices, note }, config, plugins)
    })
  }

  try {
    for (const found of choices.each(read)) configs.push(...found)
  } catch (error) {
    if (!(error instanceof TooComplex || error instanceof RangeError)) throw error
    note()
  }
  const isNew = firstTime<string>()
  const distinct = configs.filter(
    (one) =>
      one.plugins.length > 0 ||
      isNew(JSON.stringify([one, one.aliases.map(({ find }) => String(find))])),
  )
  // Most of a config may be unknown at no cost, if it never speaks of aliases.
  return { configs: distinct, unknown: hasAliases ? unknown : undefined }
}

/** A config may be a function, a list, or handed to a package's wrapper. */
function tablesIn(exported: Value, note: Reading['note']): Table[] {
  const value =
    typeof exported === 'function' ? exported([buildEnvironment(), buildEnvironment()]) : exported
  if (value instanceof Table) return [value]
  if (Array.isArray(value)) return value.flatMap((one) => tablesIn(one, note))
  if (!(value instanceof Unknown)) return []

  const wrapped = value.args.find((arg) => arg instanceof Table || typeof arg === 'function')
  if (!wrapped) note(value)
  return wrapped ? tablesIn(wrapped, note) : []
}

const flatten = (value: Value): Value[] => (Array.isArray(value) ? value.flatMap(flatten) : [value])

function hookOf(plugin: Value, name: string): Value {
  const hook = plugin instanceof Table ? plugin.properties.get(name)?.() : undefined
  return hook instanceof Table ? hook.get('handler') : hook
}

function withConfigHook(config: Value, plugin: Value): Value {
  const hook = hookOf(plugin, 'config')
  return hook ? merge(config, call(hook, [config, buildEnvironment()]) ?? undefined) : config
}

interface Reading {
  readonly kind: ConfigKind
  readonly folder: string
  readonly host: ConfigHost
  readonly choices: Choices
  readonly note: (unknown?: Unknown) => void
}

function describe(reading: Reading, config: Value, plugins: readonly Value[]): BundlerConfig {
  const { kind, folder, host, note } = reading
  const at = (path: string): Value => valueAt(config, path.split('.'))
  const textsAt = (path: string): string[] =>
    [at(path)].flat().filter((one) => typeof one === 'string')
  const root = resolve(folder, textsAt(kind === 'vite' ? 'root' : 'context')[0] ?? '.')

  const ofPlugins = plugins.flatMap((plugin) =>
    plugin instanceof Unknown && plugin.name === '@rollup/plugin-alias'
      ? [valueAt(plugin.args[0], ['entries'])]
      : [],
  )
  const aliases = [...ALIASES[kind].map(at), ...ofPlugins]
    .flatMap((table) => pairsIn(table, note))
    .flatMap(([find, target]) =>
      [target].flat().flatMap((one) => {
        if (typeof one === 'string' && (typeof find === 'string' || find instanceof RegExp)) {
          return aliasOf(find, pathOf(one))
        }
        const isHarmless = one === false || isInstalledFile(one)
        if (!isHarmless) note(unknownIn([one, find]))
        return []
      }),
    )

  function pathOf(target: string): string {
    if (kind === 'svelte' || target.startsWith('./')) return resolve(root, target)
    // In Vite, `/src` starts at the root.
    const first = join(root, target.split('/', 2)[1] ?? '')
    const isFromRoot =
      isAbsolute(target) &&
      !isWithin(target, folder) &&
      !host.list(dirname(target)) &&
      (host.list(first) ?? host.read(first)) !== undefined
    return isFromRoot ? join(root, target) : target
  }

  const [tsconfig] = [...textsAt('resolve.tsConfig'), ...textsAt('resolve.tsConfig.configFile')]
  return {
    folder,
    root,
    aliases,
    extensions: textsAt('resolve.extensions').filter((one) => /^\.\w/.test(one)),
    modules: textsAt('resolve.modules'),
    tsconfig: tsconfig && resolve(folder, tsconfig),
    plugins: plugins.flatMap((plugin) => {
      if (!hookOf(plugin, 'resolveId')) return []
      const isFirst = kind !== 'vite' || valueAt(plugin, ['enforce']) === 'pre'
      return { isFirst, resolve: memoize((id: string) => askPlugin(plugin, id, reading.choices)) }
    }),
  }
}

/** As in `require.resolve('buffer')`. */
function isInstalledFile(value: Value): boolean {
  if (!(value instanceof Unknown) || value.name !== 'resolve') return false
  const [specifier] = value.args
  return typeof specifier === 'string' && /^[@\w]/.test(specifier)
}

/** From an object, from Vite's list of `find` and `replacement`, or from webpack's of `name` and `alias`. */
function pairsIn(aliases: Value, note: Reading['note']): [find: Value, target: Value][] {
  if (aliases instanceof Unknown) note(aliases)
  if (Array.isArray(aliases)) return aliases.flatMap((one) => pairOf(one) ?? pairsIn(one, note))
  if (!(aliases instanceof Table)) return []
  if (aliases.rest) note(aliases.rest)
  return aliases.entries()
}

function pairOf(item: Value): [[find: Value, target: Value]] | undefined {
  if (!(item instanceof Table)) return undefined
  if (item.properties.has('find')) return [[item.get('find'), item.get('replacement')]]
  if (!item.properties.has('alias')) return undefined
  const name = item.get('name')
  return [
    [typeof name === 'string' && item.get('onlyModule') ? `${name}$` : name, item.get('alias')],
  ]
}

/** What a plugin's `resolveId` may give for a specifier, from any importer. */
function askPlugin(
  plugin: Value,
  id: string,
  choices: Choices,
): (string | undefined)[] | 'generated' {
  const context = Table.of({ resolve: ([other]) => other }, new Unknown())
  const run = (hook: string, ...args: Value[]): Value => call(hookOf(plugin, hook), args, context)

  function answer(): string | undefined | null {
    const result = run('resolveId', id, new Unknown(), new Unknown())
    const target = result instanceof Table ? result.get('id') : result
    if (result instanceof Table && result.get('external') === true) return undefined
    if (target instanceof Unknown) return choices.isAssuming ? undefined : null
    if (typeof target !== 'string') return undefined
    if (!target.startsWith('\0') && target !== id) return target

    const code = run('load', target)
    return typeof code === 'string' && IMPORTS_OWN_FILE.test(code) ? null : undefined
  }

  // Such a hook is called for only some specifiers, and need not look at them itself.
  const filter = valueAt(plugin, ['resolveId', 'filter', 'id'])
  const isAsked = filter === undefined || (filter instanceof RegExp && id.search(filter) >= 0)
  if (!isAsked) return [undefined]
  try {
    const answers = [...new Set(choices.each(answer))]
    return answers.every((one) => one !== null) ? answers : 'generated'
  } catch (error) {
    if (error instanceof TooComplex || error instanceof RangeError) return [undefined]
    throw error
  }
}
