/** Adds to a rule's reviews. No file that is there already is ever replaced. */
import { randomUUID } from 'node:crypto'
import { existsSync, linkSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { dirname, join } from 'pathe'
import { UsageError } from '../../diagnostics/index.ts'
import {
  formatPacket,
  formatReviewFile,
  PACKET_FILE,
  type Report,
  REPORT_FILE,
  REVIEWS_FOLDER,
  SUBJECT_FILE,
  subjectOf,
  type WrittenRule,
} from '../../evidence/index.ts'
import { replaceFile } from '../write-file.ts'
import { roundsOf } from './review-files.ts'

/** Saves what is to be reviewed, unless an unfinished round holds that very text. */
export async function startReview(
  root: string,
  rule: WrittenRule,
): Promise<{ folder: string; packet: string }> {
  const { name, review, hiddenIn } = rule
  if (hiddenIn) {
    const message = `the entries of \`${name}\` are unknown, because ${hiddenIn} does not parse`
    throw new UsageError(message, 'mend that file first')
  }

  const packet = formatPacket(rule)
  if (review?.status === 'unfinished' && holds(join(root, review.folder!, PACKET_FILE), packet)) {
    return { folder: review.folder!, packet }
  }

  const number = Number(roundsOf(root, name).at(-1) ?? 0) + 1
  const folder = `${REVIEWS_FOLDER}/${name}/${String(number).padStart(3, '0')}`
  mkdirSync(dirname(join(root, folder)), { recursive: true })
  // This fails if another process took the number first.
  mkdirSync(join(root, folder))
  await replaceFile(join(root, folder, PACKET_FILE), packet)
  await replaceFile(join(root, folder, SUBJECT_FILE), formatReviewFile(subjectOf(rule)))
  return { folder, packet }
}

/** Finishes the round that was started. Gives the root-relative file of the report. */
export async function recordReview(
  root: string,
  rule: WrittenRule,
  report: Report,
): Promise<string> {
  const { name, review } = rule
  if (review?.status !== 'unfinished') {
    throw new UsageError(whyNotOpen(rule), `run \`sage review start ${name}\` first`)
  }

  const file = `${review.folder}/${REPORT_FILE}`
  await createFile(join(root, file), formatReviewFile({ rule: name, ...report }))
  return file
}

function whyNotOpen({ name, review }: WrittenRule): string {
  if (!review?.folder) return `no review of \`${name}\` was started`
  if (review.report) return `the latest review of \`${name}\` has its report already`
  return `the review of \`${name}\` is ${review.status}: ${review.reason}`
}

function holds(path: string, text: string): boolean {
  return existsSync(path) && readFileSync(path, 'utf8') === text
}

/** A link is atomic, and unlike a rename it fails where the file exists. */
async function createFile(path: string, content: string): Promise<void> {
  const draft = `${path}.${randomUUID()}`
  await replaceFile(draft, content)
  try {
    linkSync(draft, path)
  } catch {
    if (existsSync(path)) throw new UsageError('another report was recorded a moment ago')
    // Some file systems have no links.
    renameSync(draft, path)
  } finally {
    rmSync(draft, { force: true })
  }
}
