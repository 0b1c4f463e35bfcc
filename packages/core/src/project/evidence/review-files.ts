import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { isDeepStrictEqual } from 'node:util'
import { join } from 'pathe'
import { SourceText } from '../../diagnostics/index.ts'
import {
  REPORT_FILE,
  REVIEWS_FOLDER,
  type Round,
  type SavedReviews,
  SUBJECT_FILE,
} from '../../evidence/index.ts'
import { decodeText } from '../decode.ts'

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
    subject: readSource(root, `${folder}/${SUBJECT_FILE}`),
    report: existsSync(join(root, report)) ? readSource(root, report) : undefined,
  }
}

function readSource(root: string, file: string): SourceText {
  try {
    return new SourceText(file, decodeText(readFileSync(join(root, file))))
  } catch {
    return new SourceText(file, '')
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
