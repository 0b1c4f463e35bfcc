/** Which folder is a project's root. Paths are absolute, with `/`. */
import { existsSync, readFileSync } from 'node:fs'
import { join, resolve } from 'pathe'
import { defaultModelFolders, foldersUpFrom, isFolder, realPath } from './model/locate.ts'
import { SETTINGS_FILES } from './settings/settings.ts'

/**
 * The nearest folder at or above `start` that has settings or a model, without leaving the package
 * or its workspace. So a bundler whose root is `src/` or `apps/web/` still finds the model.
 */
export function findRoot(start: string): string {
  const from = realPath(start)
  const folders = foldersUpFrom(from)
  const top = topOf(folders)
  return folders.slice(0, top + 1).find(isProjectRoot) ?? from
}

/** The project around `start` whose usual model folder `model` names, as `../../architecture` may. */
export function findRootOfModel(start: string, model: string): string | undefined {
  const folder = realPath(resolve(start, model))
  return foldersUpFrom(realPath(start)).find((root) => defaultModelFolders(root).includes(folder))
}

export function isProjectRoot(folder: string): boolean {
  const hasSettings = SETTINGS_FILES.some((name) => existsSync(join(folder, name)))
  return hasSettings || defaultModelFolders(folder).some(isFolder)
}

export function isPackageRoot(folder: string): boolean {
  return existsSync(join(folder, 'package.json')) || isRepository(folder)
}

/** The position of the nearest workspace of this repository, else of the nearest package. */
function topOf(folders: readonly string[]): number {
  const ownPackage = folders.findIndex(isPackageRoot)
  if (ownPackage < 0) return folders.length - 1

  const end = folders.findIndex((folder) => isWorkspace(folder) || isRepository(folder))
  return end > ownPackage && isWorkspace(folders[end]) ? end : ownPackage
}

function isRepository(folder: string): boolean {
  return existsSync(join(folder, '.git'))
}

const WORKSPACE_FILES = ['pnpm-workspace.yaml', 'lerna.json', 'nx.json', 'rush.json']

function isWorkspace(folder: string): boolean {
  if (WORKSPACE_FILES.some((name) => existsSync(join(folder, name)))) return true
  try {
    return /"workspaces"\s*:/.test(readFileSync(join(folder, 'package.json'), 'utf8'))
  } catch {
    return false
  }
}
