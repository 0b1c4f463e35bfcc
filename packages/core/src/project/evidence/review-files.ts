import { join } from 'pathe'
import { SourceText } from '../../diagnostics/index.ts'
import { LIMITS } from '../../diagnostics/messages/limits.ts'
import {
  REPORT_FILE,
  REVIEWS_FOLDER,
  type Round,
  type SavedFile,
  type SavedReviews,
  SUBJECT_FILE,
} from '../../evidence/index.ts'
import type { FileReader, FileSystem } from '../../host/index.ts'

/** The latest round of each rule. */
export function readReviews(reader: FileReader, root: string): SavedReviews {
  const reviews = new Map<string, Round>()
  for (const rule of namesIn(reader.files, join(root, REVIEWS_FOLDER))) {
    const round = roundsOf(reader.files, root, rule).at(-1)
    if (!round) continue

    const folder = `${REVIEWS_FOLDER}/${rule}/${round}`
    const subjectFile = `${folder}/${SUBJECT_FILE}`
    const subject =
      readSaved(reader, root, subjectFile) ?? unreadable(subjectFile, 'no such file or directory')
    reviews.set(rule, {
      folder,
      subject,
      report: readSaved(reader, root, `${folder}/${REPORT_FILE}`),
    })
  }
  return reviews
}

/** The names of a rule's numbered folders, oldest first. */
export function roundsOf(files: FileSystem, root: string, rule: string): string[] {
  return namesIn(files, join(root, REVIEWS_FOLDER, rule))
    .filter((name) => /^\d{1,9}$/.test(name))
    .sort((a, b) => Number(a) - Number(b))
}

export function readSaved(reader: FileReader, root: string, file: string): SavedFile | undefined {
  const content = reader.read(join(root, file), LIMITS.reviewFileMiB)
  if (content?.fault) return unreadable(file, content.fault.reason)
  return content && new SourceText(file, content.text)
}

function unreadable(file: string, error: string): SavedFile {
  return Object.assign(new SourceText(file, ''), { error })
}

/** A folder that cannot be listed holds no review, so its rule fails for want of one. */
function namesIn(files: FileSystem, folder: string): string[] {
  try {
    return files
      .list(folder)
      .map(({ name }) => name)
      .sort()
  } catch {
    return []
  }
}
