/** Root-relative paths, with `/`. */

export const parentOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')))

/** Whether a file is, or lies below, `path`. The root is the empty path. */
export function isWithin(file: string, path: string): boolean {
  return path === '' || `${file}/`.startsWith(`${path}/`)
}
