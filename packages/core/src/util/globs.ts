import picomatch from 'picomatch'

/** Whether a relative path, or a folder above it, matches one of the globs. */
export function globMatcher(globs: readonly string[]): (path: string) => boolean {
  const patterns = globs
    // Routers name folders `(shop)`, which picomatch would read as a group.
    .map((glob) => glob.replace(/(?<![\\@!?*+])\(([^()|]*)\)/g, '\\($1\\)'))
    .flatMap((glob) => (glob ? [glob, `${glob}/**`] : ['**']))
  const isMatch = picomatch(patterns, { dot: true })
  return (path) => isMatch(path)
}
