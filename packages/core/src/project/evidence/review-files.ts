import { existsSync, readdirSync } from 'node:fs'
import { isDeepStrictEqual } from 'node:util'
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
import { decodeText } from '../decode.ts'
import { readBytes, reasonOf } from '../read-file.ts'

/** The latest round of each rule. Gives `known` back if nothing changed. */
export function readReviews(root: string, known: SavedReviews | undefined): SavedReviews {
  const reviews = new Map<string, Round>()
  for (const rule of namesIn(join(root, REVIEWS_FOLDER))) {
    const round = roundsOf(root, rule).at(-1)
    if (round) reviews.set(rule, readRound(root, `${REVIEWS_FOLDER}/${rule}/${round}`))
  }
  return known && isDeepStrictEqual(known, reviews) ? known : reviews
}

/** The names of a rule's numbered folders, oldest first. */
export function roundsOf(root: string, rule: string): string[] {
  const names = namesIn(join(root, REVIEWS_FOLDER, rule)).filter((name) => /^\d{1,9}$/.test(name))
  return names.sort((a, b) => Number(a) - Number(b))
}

function readRound(root: string, folder: string): Round {
  const report = `${folder}/${REPORT_FILE}`
  return {
    folder,
    subject: readSaved(root, `${folder}/${SUBJECT_FILE}`),
    report: existsSync(join(root, report)) ? readSaved(root, report) : undefined,
  }
}

export function readSaved(root: string, file: string): SavedFile {
  try {
    return new SourceText(file, decodeText(readBytes(join(root, file), LIMITS.reviewFileMiB)))
  } catch (error) {
    return Object.assign(new SourceText(file, ''), { error: reasonOf(error) })
  }
}

/** A folder that cannot be listed holds no review, so its rule fails for want of one. */
function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort()
  } catch {
    return []
  }
}
