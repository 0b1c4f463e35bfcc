import picomatch from 'picomatch'

type Test = (text: string) => boolean

/** Routers name folders `(shop)`, which picomatch would read as a group. */
function escapeGroups(glob: string): string {
  return glob.replace(/(?<![\\@!?*+])\(([^()|]*)\)/g, '\\($1\\)')
}

function matchAny(globs: string[]): Test {
  // A negated glob would match the folders above what it names, and so hold that too.
  const isMatch = picomatch(globs, { dot: true, nonegate: true })
  // A second argument, as `Array.some` gives, would change what it returns.
  return (text) => isMatch(text)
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
