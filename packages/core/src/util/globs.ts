import picomatch from 'picomatch'
import { linearTest } from './linear-regexp.ts'

type Test = (text: string) => boolean

/** Routers name folders `(shop)`, which picomatch would read as a group. */
function escapeGroups(glob: string): string {
  return glob.replace(/(?<![\\@!?*+])\(([^()|]*)\)/g, '\\($1\\)')
}

// A negated glob would match the folders above what it names, and so hold that too.
const OPTIONS = { dot: true, nonegate: true }

/** Whether there may be too many ways to lay the glob over a path to try them one by one. */
function hasManyWays(glob: string): boolean {
  const count = (pattern: RegExp): number => glob.match(pattern)?.length ?? 0
  const lists = count(/\{/g)
  const choices = lists > 1 ? (count(/[,|]/g) / lists + 1) ** lists : 1
  return choices * 16 ** count(/\*+/g) > 2 ** 20 || /[(+]|\}\?/.test(glob.replace(/\\./g, ''))
}

/** As picomatch does, but in a time that no glob can make long. */
export function matchGlob(glob: string, options?: picomatch.PicomatchOptions): Test {
  if (!hasManyWays(glob)) return picomatch(glob, options)
  const isMatch = linearTest(picomatch.makeRe(glob, options))
  return (text) => text !== '' && (text === glob || isMatch(text))
}

function matchAny(globs: string[]): Test {
  const tests = globs.map((glob) => matchGlob(glob, OPTIONS))
  // A second argument, as `Array.some` gives, would change what picomatch returns.
  return (text) => tests.some((isMatch) => isMatch(text))
}

/** Whether a relative path, or a folder above it, matches one of the globs. */
export function globMatcher(globs: readonly string[]): Test {
  return matchAny(globs.map(escapeGroups).flatMap((glob) => (glob ? [glob, `${glob}/**`] : ['**'])))
}

/** Whether a relative path itself is what the glob names. The root is the empty path. */
export function matchPath(glob: string): Test {
  const relative = glob.replace(/^\.(?:\/|$)|\/+$/g, '')
  return relative === '' ? (path) => path === '' : matchName(escapeGroups(relative))
}

export function matchName(glob: string): Test {
  return glob === '' ? () => false : matchAny([glob])
}
