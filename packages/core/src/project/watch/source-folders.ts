import { dirname, join } from 'pathe'
import type { Snapshot } from '../snapshot.ts'
import { languageOf } from '../source/files/kinds.ts'
import { FileReader } from '../source/files/reader.ts'
import { createSelection } from '../source/files/selection.ts'
import { walk } from '../source/files/walk.ts'

/**
 * The folders in which an annotation could appear. A snapshot's inputs list none until there is a
 * first one. A folder that holds nothing but other files, such as images, is left out.
 */
export function foldersThatMayGetAnnotations({ root, settings }: Snapshot): string[] {
  const reader = new FileReader()
  const selection = createSelection(root, settings)
  const { files, folders } = walk(root, selection, (path) => reader.read(path)?.text)

  const isSource = (file: string): boolean => Boolean(languageOf(file)) && selection.takesFile(file)
  const withFiles = new Set(files.map(dirname))
  const withSource = new Set(files.filter(isSource).map(dirname))
  return folders
    .filter((folder) => withSource.has(folder) || !withFiles.has(folder))
    .map((folder) => join(root, folder))
}
