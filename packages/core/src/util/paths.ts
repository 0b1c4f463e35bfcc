/** What `pathe` lacks. Paths have `/`, and among root-relative ones the root is the empty path. */
import { dirname, isAbsolute, relative } from 'pathe'

export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')))
}

/** Unlike `join`, it normalizes nothing, so it is quick, and keeps a `\` in a file's name. */
export function childOf(folder: string, name: string): string {
  return folder === '' || folder.endsWith('/') ? folder + name : `${folder}/${name}`
}

/** Whether a path is `folder`, or lies below it. */
export function isWithin(path: string, folder: string): boolean {
  return folder === '' || `${path}/`.startsWith(folder.endsWith('/') ? folder : `${folder}/`)
}

/** An absolute path as a root-relative one, or `undefined` if it leads outside the root. */
export function pathWithin(root: string, path: string): string | undefined {
  const inside = relative(root, path)
  return inside === '..' || inside.startsWith('../') || isAbsolute(inside) ? undefined : inside
}

/** An absolute folder and those above it, the nearest first. */
export function foldersUpFrom(start: string): string[] {
  const folders = [start]
  for (let up = dirname(start); up !== folders.at(-1); up = dirname(up)) folders.push(up)
  return folders
}

/** `a` and `a/b` for the root-relative `a/b/c`. */
export function foldersAbove(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index))
}

/** `matchPath` takes a router's `(shop)` as it stands. */
const PLAIN_GROUP = /^\([\w.-]+\)$/

/** The glob for just this path. A string cannot hold a quote or a line break, so `?` stands in. */
export function globOf(path: string): string {
  const escape = (name: string): string =>
    name.replace(/[\\*?[\]{}()|]|^!/g, '\\$&').replace(/["\p{Cc}\u2028\u2029]/gu, '?')
  return path
    .split('/')
    .map((name) => (PLAIN_GROUP.test(name) ? name : escape(name)))
    .join('/')
}
