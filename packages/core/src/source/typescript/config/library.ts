/** The parts of Node and of the language with which configs work out paths. None has an effect. */
import { basename, dirname, extname, join, normalize, relative, resolve } from 'pathe'
import {
  call,
  type Callable,
  fromJson,
  isKey,
  itemsOf,
  merge,
  Table,
  Unknown,
  unknownIn,
  type Value,
} from './values.ts'

/** The project's files that git would not ignore, by absolute path. Nothing else can be seen. */
export interface ConfigFiles {
  read(path: string): string | undefined
  /** By name, whether each entry is a folder. Absent if there is no such folder. */
  list(folder: string): ReadonlyMap<string, boolean> | undefined
}

const STRING_METHODS = new Set(
  'startsWith endsWith includes indexOf slice substring replace replaceAll split toLowerCase toUpperCase trim toString'.split(
    ' ',
  ),
)

/** A function of plain values. It gives an unknown for any other, and where it throws. */
function pure(compute: (...args: never[]) => Value): Callable {
  return (args) => {
    const isPlain = (arg: Value): boolean =>
      isKey(arg) || arg instanceof RegExp || arg instanceof URL
    try {
      if (args.every(isPlain)) return compute(...(args as never[]))
    } catch {
      // It would throw in a real run too.
    }
    return unknownIn(args) ?? new Unknown()
  }
}

export const urlOf = (path: string): URL =>
  new URL(`file://${path.replace(/^(?!\/)/, '/').replace(/[%#?]/g, encodeURIComponent)}`)

function pathOf(url: string | URL): string {
  return decodeURIComponent(new URL(url).pathname).replace(/^\/(?=\w:)/, '')
}

/** `folder` is the working folder. */
export function moduleNamed(specifier: string, folder: string, files: ConfigFiles): Value {
  const name = specifier.replace(/^node:/, '')
  const members = membersOf(name, folder, files)
  if (!members) return new Unknown(name)
  const module = Table.of(members, new Unknown())
  module.set('default', module)
  module.set('posix', module)
  return module
}

function membersOf(
  module: string,
  folder: string,
  files: ConfigFiles,
): Record<string, Value> | undefined {
  const absolute = (path: string | URL): string =>
    path instanceof URL ? pathOf(path) : resolve(folder, path)

  switch (module) {
    case 'path':
    case 'path/posix':
    case 'pathe':
      return {
        resolve: pure((...parts: string[]) => resolve(folder, ...parts)),
        relative: pure((from: string, to: string) => relative(absolute(from), absolute(to))),
        join: pure(join),
        dirname: pure(dirname),
        basename: pure(basename),
        extname: pure(extname),
        normalize: pure(normalize),
        sep: '/',
      }
    case 'url':
      return { fileURLToPath: pure(pathOf), pathToFileURL: pure(urlOf), URL: GLOBALS.get('URL') }
    case 'process': {
      const env = Table.of({ NODE_ENV: 'production', VITEST: undefined }, new Unknown())
      return { cwd: () => folder, env }
    }
    case 'fs':
      return {
        realpathSync: pure(absolute),
        readFileSync: pure((path: string) => files.read(absolute(path)) ?? new Unknown()),
        readdirSync: ([path, options]) =>
          pure(() => listing(files.list(absolute(path as string)), options))([path]),
      }
  }
  return undefined
}

function listing(entries: ReadonlyMap<string, boolean> | undefined, options: Value): Value {
  const option = (name: string): Value => options instanceof Table && options.get(name)
  if (!entries || option('recursive')) return new Unknown()
  return [...entries].map(([name, isFolder]) =>
    option('withFileTypes')
      ? Table.of({ name, isDirectory: () => isFolder, isFile: () => !isFolder }, new Unknown())
      : name,
  )
}

const listOf =
  (item: (entry: [string, Value]) => Value): Callable =>
  ([table]) =>
    table instanceof Table
      ? [...table.entries().map(item), ...(table.rest ? [table.rest] : [])]
      : itemsOf(unknownIn([table]))

const GLOBALS = new Map<string, Value>([
  ['URL', pure((url: string, base?: string) => new URL(url, base))],
  ['RegExp', pure((source: string, flags?: string) => new RegExp(source, flags))],
  ['String', pure(String)],
  ['Boolean', ([value]) => value instanceof Unknown || Boolean(value)],
])

export function globalNamed(name: string): Value {
  if (name === 'undefined') return undefined
  if (name === 'JSON') {
    return Table.of({ parse: pure((text: string) => fromJson(JSON.parse(text))) }, new Unknown())
  }
  if (name !== 'Object') return GLOBALS.get(name) ?? new Unknown(name)

  const members: Record<string, Callable> = {
    entries: listOf((entry) => entry),
    keys: listOf(([key]) => key),
    values: listOf(([, value]) => value),
    freeze: ([value]) => value,
    assign: ([target, ...others]) =>
      target instanceof Table
        ? others.reduce<Table>((table, other) => table.assign(other), target)
        : target,
    fromEntries([entries]) {
      const table = new Table()
      for (const [key, value] of itemsOf(entries).map(itemsOf)) table.set(key, value)
      return table
    },
  }
  return Table.of(members, new Unknown())
}

/** What a function from a package gives. Those that only put a config together are known by name. */
export function resultOf({ name }: Unknown, args: readonly Value[]): Value {
  if (/^define\w*Config$|^normalizePath$/.test(name)) return args[0]
  if (/^(?:mergeConfig|merge|webpack-merge)$/.test(name)) return args.reduce(merge, undefined)
  return new Unknown(name, args)
}

export function memberOf(object: Value, key: Value): Value {
  if (!isKey(key)) return unknownIn([key]) ?? new Unknown()
  const name = String(key)
  if (object instanceof Table) return object.get(name)
  if (object instanceof Unknown) return name === 'default' ? object : new Unknown(name)
  if (object === undefined || object === null) return undefined
  if (Array.isArray(object)) return listMember(object, name)

  if (object instanceof RegExp && name === 'test') {
    return pure((text: string) => text.search(object) >= 0)
  }
  if (object instanceof URL && (name === 'pathname' || name === 'href')) return object[name]
  if (typeof object !== 'string') return new Unknown(name)
  if (name === 'length') return object.length
  return STRING_METHODS.has(name)
    ? pure((...args) => Reflect.apply(Reflect.get(String.prototype, name), object, args))
    : new Unknown()
}

function listMember(list: Value[], name: string): Value {
  const unknown = unknownIn(list)
  const mapped = (callback: Value): Value[] =>
    list.map((item, at) => (item instanceof Unknown ? item : call(callback, [item, at])))

  switch (name) {
    case 'length':
      return unknown ?? list.length
    case 'map':
      return ([callback]) => mapped(callback)
    case 'flatMap':
      return ([callback]) => mapped(callback).flat()
    case 'forEach':
      return ([callback]) => void list.slice().map((item, at) => call(callback, [item, at]))
    case 'filter':
      // An item that is in doubt stays.
      return ([test]) => list.filter((item) => item instanceof Unknown || call(test, [item]))
    case 'reduce':
      return ([step, start]) => list.reduce((sum, item) => call(step, [sum, item]), start)
    case 'concat':
      return (others) => [...list, ...others.flat()]
    case 'push':
    case 'unshift':
      return (items) => list[name](...items)
    case 'includes':
      return ([item]) => unknownIn([item]) ?? (list.includes(item) || (unknown ?? false))
    case 'join':
      return (args) => (list.every(isKey) ? pure((glue) => list.join(glue))(args) : new Unknown())
  }
  return /^\d+$/.test(name) ? (unknownIn(list.slice(0, +name)) ?? list[+name]) : new Unknown()
}
