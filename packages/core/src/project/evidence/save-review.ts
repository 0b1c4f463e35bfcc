/** Adds to a rule's reviews. No file that is there already is ever replaced. */
import { join } from 'pathe'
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
import { createFile, createFolder, disk, FileReader, MIB } from '../../host/index.ts'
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

  const number = Number(roundsOf(disk, root, name).at(-1) ?? 0) + 1
  const folder = `${REVIEWS_FOLDER}/${name}/${String(number).padStart(3, '0')}`
  const subject = withinLimit(formatReviewFile(subjectOf(rule)))
  const files = { [PACKET_FILE]: packet, [SUBJECT_FILE]: subject }
  if (await createFolder(join(root, folder), files)) return { folder, packet }
  throw new UsageError('another review was started a moment ago')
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
  const text = withinLimit(formatReviewFile({ rule: name, ...report }))
  if (await createFile(join(root, file), text)) return file
  throw new UsageError('another report was recorded a moment ago')
}

function whyNotOpen({ name, review }: WrittenRule): string {
  if (!review?.folder) return `no review of \`${name}\` was started`
  if (review.report) return `the latest review of \`${name}\` has its report already`
  return `the review of \`${name}\` is ${review.status}: ${review.reason}`
}

/** Git may have changed its line ends. */
function savedPacket(root: string, folder: string): string | undefined {
  return readSaved(new FileReader(disk), root, `${folder}/${PACKET_FILE}`)?.text.replaceAll(
    '\r\n',
    '\n',
  )
}

/** What is saved must be small enough to be read again. */
function withinLimit(content: string): string {
  if (Buffer.byteLength(content) <= LIMITS.reviewFileMiB * MIB) return content
  const message = `this review would be larger than ${LIMITS.reviewFileMiB} MiB`
  throw new UsageError(message, 'split the rule, or mark less code')
}
