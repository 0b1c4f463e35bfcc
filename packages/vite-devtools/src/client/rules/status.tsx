import type { Review, RuleStatus } from '@unplugin-sage/core/evidence'
import type { VNode } from 'preact'
import type { ShownEntry } from '../../shared/rules.ts'
import { Status, type Tone } from '../ui/blocks.tsx'

type Look = readonly [label: string, tone: Tone]

/** The worst first. */
export const RULE_LOOKS: Record<RuleStatus, Look> = {
  missing: ['missing', 'failed'],
  todo: ['TODO', 'warning'],
  not_applicable: ['N/A', 'gap'],
  complete: ['complete', 'passed'],
  unchecked: ['unchecked', 'skipped'],
}

const ENTRY_LOOKS: Record<Exclude<ShownEntry['status'], 'present'>, Look> = {
  skipped: ['skipped', 'failed'],
  todo: RULE_LOOKS.todo,
  not_applicable: RULE_LOOKS.not_applicable,
}

const REVIEW_LOOKS: Record<Review['status'], Look> = {
  approved: ['reviewed', 'passed'],
  missing: ['not reviewed', 'warning'],
  unfinished: ['review unfinished', 'warning'],
  edits: ['review asks for edits', 'warning'],
  stale: ['review stale', 'warning'],
  damaged: ['review damaged', 'failed'],
}

const tagOf = ([label, tone]: Look): VNode => <Status tone={tone}>{label}</Status>

export function RuleTag({ status }: { status: RuleStatus }): VNode {
  return tagOf(RULE_LOOKS[status])
}

export function EntryTag({ entry: { status } }: { entry: ShownEntry }): VNode | null {
  return status === 'present' ? null : tagOf(ENTRY_LOOKS[status])
}

export function ReviewTag({ review }: { review: Review | undefined }): VNode | null {
  return review ? tagOf(REVIEW_LOOKS[review.status]) : null
}
