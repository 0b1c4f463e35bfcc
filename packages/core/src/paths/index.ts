/** Paths with `/`, as text. Among root-relative paths, the root is the empty one. */

export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')))
}

/** Whether a path is `folder`, or lies below it. */
export function isWithin(path: string, folder: string): boolean {
  return folder === '' || `${path}/`.startsWith(folder.endsWith('/') ? folder : `${folder}/`)
}
