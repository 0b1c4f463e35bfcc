import { join } from 'pathe'
import { BASELINE_FILE } from '../check/index.ts'
import { REPORT_FILE, REVIEWS_FOLDER, SUBJECT_FILE } from '../evidence/index.ts'
import { isWithin } from '../util/index.ts'
import { BOOK_FILE, isFolder } from './model/locate.ts'
import { SETTINGS_FILES } from './settings/settings.ts'
import type { Readings } from './snapshot.ts'
import { foldersAbove } from './source/files/paths.ts'
import type { SourceSnapshot } from './source/index.ts'

/** What a watcher must see to keep a snapshot fresh. Paths are absolute, and may not exist. */
export interface Inputs {
  readonly files: readonly string[]
  /** Those in which a new file would count, each subfolder included. */
  readonly folders: readonly string[]
}

/** `written` are the paths that a build writes to. */
export function inputsOf(root: string, readings: Readings, written: readonly string[]): Inputs {
  const { model, files: source } = readings
  const evidence = evidenceInputs(root, readings)
  const missingFolder = model.folders.length === 0 ? [model.folder] : []
  const ownFiles = [...SETTINGS_FILES, BOOK_FILE, BASELINE_FILE, ...(source?.sources.keys() ?? [])]
  const files = [
    ...model.files.keys(),
    ...ownFiles.map((file) => join(root, file)),
    ...(source?.configFiles ?? []),
    ...evidence.files,
    ...missingFolder,
  ]
  const others = [...(source ? sourceFolders(root, source) : []), ...evidence.folders]
  // Watching a folder that the build writes into would start build after build.
  const quiet = others.filter((folder) => !written.some((path) => isWithin(path, folder)))
  return { files, folders: [...new Set([...model.folders, ...quiet])] }
}

function evidenceInputs(root: string, { design, reviews }: Readings): Inputs {
  const files = [...(design?.files ?? [])]
  const folders = (design?.folders ?? []).filter((folder) => !isWithin(root, folder))
  if (!reviews) return { files, folders }

  const top = join(root, REVIEWS_FOLDER)
  if (isFolder(top)) folders.push(top)
  else files.push(top)
  for (const [rule, { folder }] of reviews) {
    folders.push(join(top, rule), join(root, folder))
    files.push(join(root, folder, SUBJECT_FILE), join(root, folder, REPORT_FILE))
  }
  return { files, folders }
}

/**
 * Bundlers watch a folder with all that is below it. So a package's own folder, which holds
 * `node_modules`, is left out.
 */
function sourceFolders(root: string, source: SourceSnapshot): string[] {
  const crowded = new Set(['', ...[...source.manifests.keys()].flatMap(foldersAbove)])
  const withSource = new Set([...source.sources.keys()].flatMap(foldersAbove))
  return [...withSource]
    .filter((folder) => !crowded.has(folder))
    .map((folder) => join(root, folder))
}
