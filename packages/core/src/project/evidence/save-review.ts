/** Adds to a rule's reviews. No file that is there already is ever replaced. */
import { existsSync, linkSync, renameSync } from 'node:fs'
import { dirname, join } from 'pathe'
import { UsageError } from '../../diagnostics/index.ts'
import { LIMITS } from '../../diagnostics/messages/limits.ts'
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
import { MIB } from '../read-file.ts'
import { replaceFile, withDraftIn } from '../write-file.ts'
import { readSaved, roundsOf } from './review-files.ts'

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
  if (review?.status === 'unfinished' && savedPacket(root, review.folder!) === packet) {
    return { folder: review.folder!, packet }
  }

  const number = Number(roundsOf(root, name).at(-1) ?? 0) + 1
  const folder = `${REVIEWS_FOLDER}/${name}/${String(number).padStart(3, '0')}`
  await createRound(join(root, folder), packet, withinLimit(formatReviewFile(subjectOf(rule))))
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
  await createReport(join(root, file), withinLimit(formatReviewFile({ rule: name, ...report })))
  return file
}

function whyNotOpen({ name, review }: WrittenRule): string {
  if (!review?.folder) return `no review of \`${name}\` was started`
  if (review.report) return `the latest review of \`${name}\` has its report already`
  return `the review of \`${name}\` is ${review.status}: ${review.reason}`
}

/** Git may have changed its line ends. */
function savedPacket(root: string, folder: string): string {
  return readSaved(root, `${folder}/${PACKET_FILE}`).text.replaceAll('\r\n', '\n')
}

/** What is saved must be small enough to be read again. */
function withinLimit(content: string): string {
  if (Buffer.byteLength(content) <= LIMITS.reviewFileMiB * MIB) return content
  const message = `this review would be larger than ${LIMITS.reviewFileMiB} MiB`
  throw new UsageError(message, 'split the rule, or mark less code')
}

/** The folder appears whole or not at all. A rename fails where a folder with files exists. */
function createRound(folder: string, packet: string, subject: string): Promise<void> {
  return withDraftIn(dirname(folder), async (draft) => {
    await replaceFile(join(draft, PACKET_FILE), packet)
    await replaceFile(join(draft, SUBJECT_FILE), subject)
    try {
      renameSync(draft, folder)
    } catch (error) {
      throw existsSync(folder) ? new UsageError('another review was started a moment ago') : error
    }
  })
}

/** A link is atomic, and unlike a rename it fails where the file exists. */
function createReport(path: string, content: string): Promise<void> {
  return withDraftIn(dirname(path), async (draft) => {
    await replaceFile(draft, content)
    try {
      linkSync(draft, path)
    } catch {
      if (existsSync(path)) throw new UsageError('another report was recorded a moment ago')
      // Some file systems have no links.
      renameSync(draft, path)
    }
  })
}
