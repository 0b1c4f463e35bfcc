/** Where a project's model is. Paths are absolute, with `/`. */
import { join, relative, resolve } from 'pathe'
import { parse as parseToml } from 'smol-toml'
import { type Diagnostic, errorAt } from '../../diagnostics/index.ts'
import * as messages from '../../diagnostics/messages/project.ts'
import { exists, type FileReader, isFolder } from '../../host/index.ts'

export const BOOK_FILE = 'book.toml'
const MOST_BOOK_MIB = 1

export interface ModelLocation {
  /** Where the model is, or would be. */
  readonly folder: string
  /** Why there is none there. */
  readonly fault?: Diagnostic
}

export function locateModel(
  reader: FileReader,
  root: string,
  setting: string | undefined,
): ModelLocation {
  const candidates =
    setting === undefined ? defaultModelFolders(reader, root) : [resolve(root, setting)]
  const found = candidates.find((path) => isFolder(reader.files, path))
  if (found) return { folder: found }

  const [folder] = candidates
  const shown = candidates.map((candidate) => relative(root, candidate) || candidate)
  if (setting === undefined) return { folder, fault: errorAt(undefined, messages.noModel(shown)) }
  const describe = exists(reader.files, folder) ? messages.notAFolder : messages.missingFolder
  return { folder, fault: errorAt(undefined, describe(shown[0])) }
}

export function defaultModelFolders(reader: FileReader, root: string): string[] {
  const book = bookSourceFolder(reader, root)
  const inBook = book === undefined ? [] : [join(book, 'design/crates')]
  return [...new Set([join(root, 'architecture'), ...inBook, join(root, 'md/design/crates')])]
}

/** The `src` folder of the mdBook at `root`, if there is a book. */
export function bookSourceFolder(reader: FileReader, root: string): string | undefined {
  const content = reader.read(join(root, BOOK_FILE), MOST_BOOK_MIB)
  if (!content || content.fault) return undefined
  try {
    const { book } = parseToml(content.text)
    const src = (book as { src?: unknown } | undefined)?.src
    return resolve(root, typeof src === 'string' ? src : 'src')
  } catch {
    // A broken book.toml is mdBook's to report. Here it only offers no folder.
    return undefined
  }
}
