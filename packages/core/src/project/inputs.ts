import { join } from 'pathe'
import { BASELINE_FILE, parentOf } from '../conformance/index.ts'
import { BOOK_FILE } from './model/locate.ts'
import type { LoadedModel } from './model/model-files.ts'
import { SETTINGS_FILES } from './settings/settings.ts'
import type { SourceSnapshot } from './source/index.ts'

/** What a watcher must see to keep a snapshot fresh. Paths are absolute, and may not exist. */
export interface Inputs {
  readonly files: readonly string[]
  /** Those in which a new file would count, each subfolder included. */
  readonly folders: readonly string[]
}

/** `source` is given only if the code is checked. `written` are the paths that a build writes to. */
export function inputsOf(
  root: string,
  model: LoadedModel,
  source: SourceSnapshot | undefined,
  written: readonly string[],
): Inputs {
  const missingFolder = model.folders.length === 0 ? [model.folder] : []
  const ownFiles = [...SETTINGS_FILES, BOOK_FILE, BASELINE_FILE, ...(source?.sources.keys() ?? [])]
  const files = [
    ...model.files.keys(),
    ...ownFiles.map((file) => join(root, file)),
    ...(source?.configFiles ?? []),
    ...missingFolder,
  ]
  const folders = [...model.folders, ...(source ? sourceFolders(root, source, written) : [])]
  return { files, folders: [...new Set(folders)] }
}

/**
 * Bundlers watch a folder with all that is below it. So a package's own folder, which holds
 * `node_modules`, is left out, and so is any whose watching would start build after build.
 */
function sourceFolders(root: string, source: SourceSnapshot, written: readonly string[]): string[] {
  const crowded = new Set(['', ...[...source.manifests.keys()].flatMap(foldersAbove)])
  const withSource = new Set([...source.sources.keys()].flatMap(foldersAbove))
  return [...withSource]
    .filter((folder) => !crowded.has(folder))
    .map((folder) => join(root, folder))
    .filter((folder) => !written.some((path) => `${path}/`.startsWith(`${folder}/`)))
}

function foldersAbove(file: string): string[] {
  const folders: string[] = []
  for (let folder = parentOf(file); folder !== ''; folder = parentOf(folder)) folders.push(folder)
  return folders
}
