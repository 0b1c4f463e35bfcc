/** Finds the model that a `.sage` file belongs to, when an import leads out of the project's. */
import { existsSync } from 'node:fs'
import { dirname, join } from 'pathe'
import { MANIFEST_FILE } from '../../model/index.ts'
import { isPackageRoot, isProjectRoot } from '../root.ts'
import { loadSettings } from '../settings/load.ts'
import { foldersUpFrom, locateModel, realPath } from './locate.ts'
import { ModelFiles } from './model-files.ts'

/** `file` is real and absolute, and so is the folder that comes back. */
export async function findOwningModel(file: string): Promise<string> {
  const above = foldersUpFrom(dirname(file))
  for (const root of above.filter(isProjectRoot)) {
    const { settings } = await loadSettings(root)
    const folder = realPath(locateModel(root, settings.model).folder)
    if (above.includes(folder)) return folder
  }

  // No project claims it. Its crate is then the model, widened until its dependencies are inside.
  const crate = above.find((folder) => existsSync(join(folder, MANIFEST_FILE))) ?? above[0]
  for (const folder of foldersUpFrom(crate).slice(0, MOST_LEVELS)) {
    if (isSelfContained(folder)) return folder
    if (isPackageRoot(folder)) break
  }
  return crate
}

/** A misspelt dependency is never found, and must not send the search through the whole disk. */
const MOST_LEVELS = 3

function isSelfContained(folder: string): boolean {
  const { crates } = new ModelFiles(folder).load({ folder }).model
  return [...crates.values()].every(({ dependencies }) => [...dependencies.values()].every(Boolean))
}
