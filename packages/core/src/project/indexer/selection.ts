import { isAbsolute } from 'pathe'
import { globMatcher } from '../../util/globs.ts'
import { pathWithin } from '../../util/index.ts'

export interface SelectionOptions {
  /** Globs relative to the root. A folder stands for all that it holds. Every file by default. */
  include?: readonly string[]
  /** Globs as for `include`. They win over it. */
  exclude?: readonly string[]
  /** The `alias` setting. It selects nothing, but a change of it is one of the layout too. */
  alias?: Readonly<Record<string, string>>
}

export interface Selection {
  takesFile(path: string): boolean
  entersFolder(path: string): boolean
}

/** Globs meet relative paths only, so no character of the root is ever read as a pattern. */
export function createSelection(
  root: string,
  { include = [], exclude = [] }: SelectionOptions,
): Selection {
  const isNegated = (glob: string): boolean => /^!(?!\()/.test(glob)
  const wanted = include.filter((glob) => !isNegated(glob))
  const unwanted = [...exclude, ...include.filter(isNegated).map((glob) => glob.slice(1))]
  const spared = unwanted.filter(isNegated).map((glob) => glob.slice(1))

  const isWanted = wanted.length > 0 ? matcher(root, wanted) : () => true
  const isSpared = matcher(root, spared)
  const isUnwanted = matcher(
    root,
    unwanted.filter((glob) => !isNegated(glob)),
  )
  return {
    takesFile: (path) => isWanted(path) && (!isUnwanted(path) || isSpared(path)),
    entersFolder: (path) => spared.length > 0 || !isUnwanted(path),
  }
}

function matcher(root: string, globs: readonly string[]): (path: string) => boolean {
  const relative = globs.flatMap((glob) => relativeGlob(root, glob) ?? [])
  if (relative.length === 0) return () => false

  return globMatcher(relative)
}

function relativeGlob(root: string, glob: string): string | undefined {
  const relative = isAbsolute(glob) ? pathWithin(root, glob) : glob
  return relative?.replace(/^\.(?:\/|$)|\/+$/g, '')
}
