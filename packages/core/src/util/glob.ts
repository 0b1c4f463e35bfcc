import picomatch from 'picomatch'

type Test = (text: string) => boolean

/** Whether a root-relative path is what the glob names. The root is the empty path. */
export function matchPath(glob: string): Test {
  const relative = glob.replace(/^\.(?:\/|$)|\/+$/g, '')
  if (relative === '') return (path) => path === ''
  // Routers name folders `(shop)`, which picomatch would read as a group.
  return matchName(relative.replace(/(?<![\\@!?*+])\(([^()|]*)\)/g, '\\($1\\)'))
}

export function matchName(glob: string): Test {
  if (glob === '') return () => false
  const isMatch = picomatch(glob, { dot: true })
  return (name) => isMatch(name)
}
