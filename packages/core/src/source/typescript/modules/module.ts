/** What is gathered about a file's imports and exports while it is read. */
import type { FilePattern } from '../../facts.ts'
import type { Use } from './detail.ts'
import type { Node, Tree } from './tree.ts'

export interface Import {
  readonly specifier: string
  /** The range of the specifier, with its quotes. */
  readonly start: number
  readonly end: number
  names: string[]
  /** Parallel to `names`, for a statement that the compiler may leave out. */
  bindings?: Binding[]
  isType?: boolean
  /** It stands in `declare module`. */
  isAmbient?: boolean
  isRequire?: boolean
  isDynamic?: boolean
  isReexport?: boolean
  isWorker?: boolean
  isComputed?: boolean
  pattern?: FilePattern
}

/** Whether the code that holds the import gets the exports of one known module. */
export function givesModule({ pattern, isComputed, isWorker }: Import): boolean {
  return !pattern && !isComputed && !isWorker
}

/** One name of an import, or with `*` the whole module. */
export interface Binding {
  readonly from: Import
  readonly imported: string
  use: Use
  /** Its name stands in the file again. Only tells something while `use` is `none`. */
  isMentioned?: boolean
  /** For a whole module: the names read from it, for as long as it is used in no other way. */
  members?: Set<string>
}

export interface Module {
  readonly tree: Tree
  /** By the offset of the specifier. */
  readonly imports: Map<number, Import>
  /** By local name: those at the top of the file. */
  readonly bindings: Map<string, Binding>
  readonly forwards: { name: string; binding: Binding; isType?: boolean }[]
  readonly ownNames: Set<string>
  /** It may export names that neither list has, as CommonJS may. */
  hasUnknownNames: boolean
}

export function addImport(
  module: Module,
  { start, end }: Pick<Node, 'start' | 'end'>,
  specifier: string,
  rest: Omit<Import, 'specifier' | 'start' | 'end'>,
): Import {
  const added = { specifier, start, end, ...rest }
  module.imports.set(start, added)
  return added
}
