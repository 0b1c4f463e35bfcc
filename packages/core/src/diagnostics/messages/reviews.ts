import { findConflict } from '../../util/index.ts'
import type { Fault } from '../diagnostic.ts'
import { fault, plural } from '../wording.ts'

const NEEDS_UPDATE = 'needs a newer unplugin-sage'

const startReview = (name: string): string => `run \`sage review start ${name}\``

export const missingReview = (name: string): Fault =>
  fault('evidence.review_missing', `the rule \`${name}\` has no review`, startReview(name))

export const unfinishedReview = (name: string): Fault =>
  fault(
    'evidence.review_unfinished',
    `the review of \`${name}\` was started, and has no report`,
    `run \`sage review record ${name} REPORT\``,
  )

export const requestedEdits = (name: string, edits: readonly string[]): Fault =>
  fault(
    'evidence.review_edits',
    `the review of \`${name}\` asks for ${plural(edits.length, 'edit')}: ${edits.join('; ')}`,
    `make ${edits.length === 1 ? 'it' : 'them'}, then ${startReview(name)}`,
  )

export const staleReview = (name: string, change: string): Fault =>
  fault('evidence.review_stale', `the review of \`${name}\` is stale: ${change}`, startReview(name))

export const orphanedReview = (name: string, folder: string): Fault =>
  fault(
    'evidence.review_orphaned',
    `this is a review of \`${name}\`, which is no written rule`,
    `bring the rule back, or move or delete ${folder}`,
  )

export const damagedReview = (name: string, reason: string): Fault =>
  fault(
    'evidence.review_damaged',
    `the review of \`${name}\` cannot be used: ${reason}`,
    reason.endsWith(NEEDS_UPDATE)
      ? 'update unplugin-sage'
      : `restore it from version control, or ${startReview(name)}`,
  )

// The ways in which a review is damaged.

export const unreadable = (file: string, reason: string): string =>
  `${file} cannot be read: ${reason}`

export function notJson(file: string, text: string): string {
  if (text.trim() === '') return `${file} is empty`
  return `${file} ${findConflict(text) ? 'has a merge conflict' : 'is not JSON'}`
}

export const newerFormat = (file: string, version: number): string =>
  `${file} is in format ${version}, which ${NEEDS_UPDATE}`

export const badField = (file: string, key: string): string => `${file} lacks a valid \`${key}\``

export const otherRule = (file: string): string => `${file} is about another rule`
