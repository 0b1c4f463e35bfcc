import { createRequire } from 'node:module'
import type { Ignore, Options } from 'ignore'
import { basename, join, resolve } from 'pathe'
import { childOf, foldersAbove, foldersUpFrom, parentOf, pathWithin } from '../util/index.ts'
import { exists, type FileSystem, kindOf } from './file-system.ts'
import { trackedFiles } from './git-index.ts'

/** One ignore file, and the path from its folder to the folder being listed. */
interface Scope {
  matcher: Ignore
  prefix: string
}

// To import it, Node would first scan its text for exports, which costs more than running it.
const ignore = createRequire(import.meta.url)('ignore') as (options: Options) => Ignore

const createMatcher = (): Ignore => ignore({ ignorecase: false, allowRelativePaths: true })

/** The ignore files that apply inside one folder. As in git, the nearest with an opinion wins. */
export class IgnoreRules {
  readonly #scopes: readonly Scope[]

  constructor(scopes: readonly Scope[] = []) {
    this.#scopes = scopes
  }

  /** Adds an ignore file of this folder. */
  with(text: string | undefined): IgnoreRules {
    if (!text) return this
    return new IgnoreRules([{ matcher: createMatcher().add(text), prefix: '' }, ...this.#scopes])
  }

  /** A folder's name ends with `/`. */
  ignores(name: string): boolean {
    for (const { matcher, prefix } of this.#scopes) {
      const { ignored, unignored } = matcher.test(prefix + name)
      if (ignored || unignored) return ignored
    }
    return false
  }

  /** The rules inside a subfolder that is not ignored. */
  enter(name: string): IgnoreRules {
    const scopes = this.#scopes.map(({ matcher, prefix: outer }) => {
      const prefix = `${outer}${name}/`
      if (!matcher.ignores(prefix)) return { matcher, prefix }
      // A nearer file took the folder back, so this one must not hide all that it holds.
      const takeBack = `!/${prefix.replace(/[\\*?[\]]/g, '\\$&')}`
      return { matcher: createMatcher().add(matcher).add(takeBack), prefix }
    })
    return new IgnoreRules(scopes)
  }
}

/** The rules that reach the root from the folders above it, up to the top of its repository. */
export function inheritedRules(
  files: FileSystem,
  root: string,
  read: (path: string) => string | undefined,
): IgnoreRules {
  const folders = foldersUpFrom(root)
  const top = folders.findIndex((folder) => exists(files, join(folder, '.git')))
  let rules = new IgnoreRules()
  if (top >= 0) {
    rules = rules.with(read(join(gitFoldersOf(files, folders[top], read).common, 'info/exclude')))
  }

  for (let depth = top >= 0 ? top : folders.length - 1; depth > 0; depth--) {
    rules = rules.with(read(join(folders[depth], '.gitignore')))
    const name = basename(folders[depth - 1])
    // A project inside an ignored folder is no part of the repository around it.
    rules = rules.ignores(`${name}/`) ? new IgnoreRules() : rules.enter(name)
  }
  return rules
}

/** The root-relative files that git tracks, and the folders above them. It ignores none of these. */
export function trackedPaths(
  files: FileSystem,
  root: string,
  read: (path: string) => string | undefined,
): Set<string> {
  const top = foldersUpFrom(root).find((folder) => exists(files, join(folder, '.git')))
  if (top === undefined) return new Set()

  const { own, common } = gitFoldersOf(files, top, read)
  const isSha256 = /^\s*objectformat\s*=\s*sha256/im.test(read(join(common, 'config')) ?? '')
  const prefix = childOf(pathWithin(top, root)!, '')
  const paths = new Set<string>()
  for (const tracked of trackedFiles(files, own, isSha256 ? 32 : 20)) {
    if (!tracked.startsWith(prefix)) continue
    const path = tracked.slice(prefix.length)
    if (!paths.has(parentOf(path))) for (const folder of foldersAbove(path)) paths.add(folder)
    paths.add(path)
  }
  return paths
}

/** In a worktree or a submodule, `.git` is a file that leads to its own. Worktrees share one too. */
function gitFoldersOf(
  files: FileSystem,
  top: string,
  read: (path: string) => string | undefined,
): { own: string; common: string } {
  const path = join(top, '.git')
  const link = kindOf(files, path) === 'file' && /^gitdir: (.+)/.exec(read(path) ?? '')
  if (!link) return { own: path, common: path }
  const own = resolve(top, link[1].trim())
  return { own, common: resolve(own, read(join(own, 'commondir'))?.trim() ?? '.') }
}
