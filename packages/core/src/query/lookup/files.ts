/** Turns a caller's paths into the graph's. Only indexed files can be named. */
import { UsageError } from '../../diagnostics/index.ts'
import type { IndexedFile } from '../../source/index.ts'
import { groupBy, isWithin } from '../../util/index.ts'
import type { QueryContext } from '../context.ts'
import { nearestNames, suggest } from './nearest.ts'

const NOT_INDEXED =
  'ignored files and symbolic links are left out; `get_repository_tree` lists the rest'

/** The end of a path will do if only one file has it. */
export function findFile(context: QueryContext, path: string): IndexedFile {
  const { graph, showPath } = context
  const exact = graph.files.get(insideRoot(context, path))
  if (exact) return exact

  const files = [...graph.files.keys()]
  const endings = files.filter((file) => `/${file}`.endsWith(`/${path}`))
  if (endings.length === 1) return graph.files.get(endings[0])!
  if (endings.length > 1) {
    const message = `${endings.length} files end in \`${path}\``
    throw new UsageError(message, suggest(endings.map(showPath), ''))
  }
  const help = suggest(nearestPaths(path, files).map(showPath), NOT_INDEXED)
  throw new UsageError(`there is no source file \`${path}\` in the index`, help)
}

/** A source file, an asset, or a file that is yet to be written. `known` are all that exist. */
export function findPath(context: QueryContext, given: string, known: readonly string[]): string {
  const path = insideRoot(context, given)
  if (known.includes(path)) return path
  if (path === '' || known.some((file) => isWithin(file, path))) {
    throw new UsageError(`\`${given}\` is a folder`, 'name a file in it, which need not exist yet')
  }

  const endings = known.filter((file) => file.endsWith(`/${given}`))
  if (endings.length === 1) return endings[0]
  if (endings.length > 1 && !given.includes('/')) {
    const message = `${endings.length} files end in \`${given}\``
    throw new UsageError(message, suggest(endings.map(context.showPath), ''))
  }
  if (/\.\w+$/.test(path)) return path
  const otherwise = 'a file that is yet to be written needs its extension'
  const help = suggest(nearestPaths(given, known).map(context.showPath), otherwise)
  throw new UsageError(`there is no file \`${given}\``, help)
}

export interface Scope {
  /** Relative to the root. Empty for the root itself. */
  readonly path: string
  readonly files: IndexedFile[]
}

/** A folder or a file. With no path, the whole project. */
export function findScope(context: QueryContext, given: string | undefined): Scope {
  const all = [...context.graph.files.values()]
  const path = given === undefined ? '' : insideRoot(context, given)
  const files = all.filter(({ facts }) => isWithin(facts.file, path))
  if (given === undefined || path === '' || files.length > 0) return { path, files }

  const known = all.flatMap(({ facts: { file } }) => [file, ...foldersOf(file)])
  const help = suggest(nearestPaths(given, known).map(context.showPath), NOT_INDEXED)
  throw new UsageError(`there is no indexed source in \`${given}\``, help)
}

export function insideRoot({ resolvePath }: QueryContext, path: string): string {
  const inside = resolvePath(path)
  if (inside !== undefined) return inside
  const help = "the tools see nothing beyond the project's root, not even through a symbolic link"
  throw new UsageError(`\`${path}\` is outside the project`, help)
}

function foldersOf(file: string): string[] {
  return [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index))
}

export function nearestPaths(wanted: string, paths: readonly string[]): string[] {
  const stem = (path: string): string => path.replace(/^.*\//s, '').replace(/\.\w+$/, '')
  const byStem = groupBy(new Set(paths), stem)
  return nearestNames(stem(wanted), byStem.keys()).flatMap((name) => byStem.get(name)!)
}
