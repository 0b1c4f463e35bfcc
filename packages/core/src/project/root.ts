/** Which folder is a project's root. Paths are absolute, with `/`. */
import { join, relative, resolve } from 'pathe'
import { exists, type FileReader, type FileSystem, isFolder } from '../host/index.ts'
import { foldersUpFrom } from '../util/index.ts'
import { defaultModelFolders } from './model/locate.ts'
import { type Settings, SETTINGS_FILES } from './settings/settings.ts'

const WORKSPACE_FILES = ['pnpm-workspace.yaml', 'lerna.json', 'nx.json', 'rush.json']
const MOST_MANIFEST_MIB = 4

/**
 * The root for a bundler or a command that runs in `cwd`, and the settings as seen from there.
 * A `model` setting makes `cwd` the root. But if it names the usual model folder of a project
 * further up, as `../../architecture` may, and code is checked, that whole project is meant.
 */
export function placeProject(
  reader: FileReader,
  cwd: string,
  settings: Settings,
  checksCode: boolean,
): { root: string; settings: Settings } {
  const start = reader.files.realPath(cwd)
  if (settings.model === undefined) return { root: findRoot(reader, start), settings }
  if (!checksCode || typeof settings.model !== 'string') return { root: start, settings }

  const model = reader.files.realPath(resolve(cwd, settings.model))
  const root = foldersUpFrom(start).find((one) => defaultModelFolders(reader, one).includes(model))
  return root
    ? { root, settings: { ...settings, model: relative(root, model) } }
    : { root: start, settings }
}

/**
 * The nearest folder at or above `start` that has settings or a model, without leaving the package
 * or its workspace. So a bundler whose root is `src/` or `apps/web/` still finds the model.
 */
function findRoot(reader: FileReader, start: string): string {
  const folders = foldersUpFrom(start)
  const inside = folders.slice(0, topOf(reader, folders) + 1)
  return inside.find((folder) => isProjectRoot(reader, folder)) ?? start
}

export function isProjectRoot(reader: FileReader, folder: string): boolean {
  const { files } = reader
  const hasSettings = SETTINGS_FILES.some((name) => exists(files, join(folder, name)))
  return hasSettings || defaultModelFolders(reader, folder).some((path) => isFolder(files, path))
}

export function isPackageRoot(files: FileSystem, folder: string): boolean {
  return exists(files, join(folder, 'package.json')) || isRepository(files, folder)
}

/** The position of the nearest workspace of this repository, else of the nearest package. */
function topOf(reader: FileReader, folders: readonly string[]): number {
  const { files } = reader
  const ownPackage = folders.findIndex((folder) => isPackageRoot(files, folder))
  if (ownPackage < 0) return folders.length - 1

  const end = folders.findIndex((one) => isWorkspace(reader, one) || isRepository(files, one))
  return end > ownPackage && isWorkspace(reader, folders[end]) ? end : ownPackage
}

function isRepository(files: FileSystem, folder: string): boolean {
  return exists(files, join(folder, '.git'))
}

function isWorkspace(reader: FileReader, folder: string): boolean {
  if (WORKSPACE_FILES.some((name) => exists(reader.files, join(folder, name)))) return true
  const manifest = reader.read(join(folder, 'package.json'), MOST_MANIFEST_MIB)
  return /"workspaces"\s*:/.test(manifest?.text ?? '')
}
