import { dirname, isAbsolute, relative, sep } from 'node:path'

/** With `/`. Empty for the root itself, and `undefined` for a path outside it. */
export function pathWithin(root: string, path: string): string | undefined {
  const inside = relative(root, path).replaceAll(sep, '/')
  return inside === '..' || inside.startsWith('../') || isAbsolute(inside) ? undefined : inside
}

/** An absolute folder and those above it, nearest first. */
export function folderAndParents(folder: string): string[] {
  const folders = [folder]
  for (let at = folder; dirname(at) !== at; at = dirname(at)) folders.push(dirname(at))
  return folders
}

/** `a` and `a/b` for `a/b/c`. */
export function foldersAbove(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index))
}
