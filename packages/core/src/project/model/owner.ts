/** Finds the model that a `.sage` file belongs to, when an import leads out of the project's. */
import { dirname, join } from 'pathe'
import { exists, FileReader, type FileSystem } from '../../host/index.ts'
import { MANIFEST_FILE } from '../../model/index.ts'
import { foldersUpFrom } from '../../util/index.ts'
import { isPackageRoot, isProjectRoot } from '../root.ts'
import { loadSettings } from '../settings/load.ts'
import { locateModel } from './locate.ts'
import { readModelFiles, resolveModelFiles } from './model-files.ts'

/** `file` is real and absolute, and so is the folder that comes back. */
export async function findOwningModel(files: FileSystem, file: string): Promise<string> {
  const reader = new FileReader(files)
  const above = foldersUpFrom(dirname(file))
  for (const root of above.filter((folder) => isProjectRoot(reader, folder))) {
    const { settings } = await loadSettings(reader, root)
    const folder = files.realPath(locateModel(reader, root, settings.model).folder)
    if (above.includes(folder)) return folder
  }

  // No project claims it. Its crate is then the model, widened until its dependencies are inside.
  const crate = above.find((folder) => exists(files, join(folder, MANIFEST_FILE))) ?? above[0]
  for (const folder of foldersUpFrom(crate).slice(0, MOST_LEVELS)) {
    if (isSelfContained(files, folder)) return folder
    if (isPackageRoot(files, folder)) break
  }
  return crate
}

/** A misspelt dependency is never found, and must not send the search through the whole disk. */
const MOST_LEVELS = 3

function isSelfContained(files: FileSystem, folder: string): boolean {
  const { crates } = resolveModelFiles(
    readModelFiles(new FileReader(files), folder, { folder }),
  ).model
  return [...crates.values()].every(({ dependencies }) => [...dependencies.values()].every(Boolean))
}
