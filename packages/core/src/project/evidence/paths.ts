/** Whether an absolute path is `folder` or lies below it. */
export function isWithin(folder: string, path: string): boolean {
  return `${path}/`.startsWith(`${folder}/`)
}
