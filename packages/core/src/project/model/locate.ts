/** Where a project's model is. Paths are absolute, with `/`. */
import { existsSync, realpathSync, statSync } from 'node:fs'
import { dirname, join, normalize, relative, resolve } from 'pathe'
import { parse as parseToml } from 'smol-toml'
import { errorAt, type Diagnostic } from '../../diagnostics/index.ts'
import * as messages from '../../diagnostics/messages/project.ts'
import { decodeText } from '../decode.ts'
import { readBytes } from '../read-file.ts'

export const BOOK_FILE = 'book.toml'
const MOST_BOOK_MIB = 1

export interface ModelLocation {
  /** Where the model is, or would be. */
  readonly folder: string
  /** Why there is none there. */
  readonly fault?: Diagnostic
}

export function locateModel(root: string, setting: string | undefined): ModelLocation {
  const candidates = setting === undefined ? defaultModelFolders(root) : [resolve(root, setting)]
  const found = candidates.find(isFolder)
  if (found) return { folder: found }

  const [folder] = candidates
  const shown = candidates.map((candidate) => relative(root, candidate))
  if (setting === undefined) return { folder, fault: errorAt(undefined, messages.noModel(shown)) }
  const describe = existsSync(folder) ? messages.notAFolder : messages.missingFolder
  return { folder, fault: errorAt(undefined, describe(shown[0])) }
}

export function defaultModelFolders(root: string): string[] {
  const book = bookSourceFolder(root)
  const inBook = book === undefined ? [] : [join(book, 'design/crates')]
  return [...new Set([join(root, 'architecture'), ...inBook, join(root, 'md/design/crates')])]
}

/** The `src` folder of the mdBook at `root`, if there is a book. */
export function bookSourceFolder(root: string): string | undefined {
  try {
    const { book } = parseToml(decodeText(readBytes(join(root, BOOK_FILE), MOST_BOOK_MIB)))
    const src = (book as { src?: unknown } | undefined)?.src
    return resolve(root, typeof src === 'string' ? src : 'src')
  } catch {
    // A broken book.toml is mdBook's to report. Here it only offers no folder.
    return undefined
  }
}

export function foldersUpFrom(start: string): string[] {
  const folders = [start]
  for (let up = dirname(start); up !== folders.at(-1); up = dirname(up)) folders.push(up)
  return folders
}

/** With links resolved, as far as the path exists. */
export function realPath(path: string): string {
  try {
    return normalize(realpathSync(path))
  } catch {
    return resolve(path)
  }
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory()
  } catch {
    return false
  }
}
