import { errorAt, type Fault, type Finding } from '../../diagnostics/index.ts'
import * as messages from '../../diagnostics/messages/reviews.ts'
import type { CodeGraph } from '../../source/index.ts'
import type { Review, WrittenRule } from '../rules.ts'
import { REVIEWS_FOLDER, type Round, type SavedReviews } from './format.ts'
import { parseReport, parseSubject } from './parse.ts'
import { findChange, subjectOf } from './subject.ts'

export function reviewOf(rule: WrittenRule, round: Round | undefined, graph?: CodeGraph): Review {
  if (!round) return { status: 'missing' }

  const { folder } = round
  const subject = parseSubject(round.subject, rule.name)
  const saved = round.report && parseReport(round.report, rule.name)
  const damage = subject.damage ?? saved?.damage
  if (damage) return { status: 'damaged', folder, reason: damage }

  const report = saved?.content
  const change = findChange(subject.content!, subjectOf(rule), graph)
  if (change) return { status: 'stale', folder, reason: change, ...(report && { report }) }
  if (!report) return { status: 'unfinished', folder }
  return { status: report.edits.length > 0 ? 'edits' : 'approved', folder, report }
}

export function checkReviews(rules: readonly WrittenRule[], saved: SavedReviews): Finding[] {
  const wanting = rules.flatMap(({ name, place, review }) => {
    const fault = review && faultOf(name, review)
    return fault ? { diagnostic: errorAt(place, fault), subject: name } : []
  })

  const names = new Set(rules.map(({ name }) => name))
  const orphans = [...saved]
    .filter(([name]) => !names.has(name))
    .map(([name, { subject }]) => {
      const fault = messages.orphanedReview(name, `${REVIEWS_FOLDER}/${name}`)
      return { diagnostic: errorAt(subject.place({ start: 0, end: 0 }), fault), subject: name }
    })
  return [...wanting, ...orphans]
}

function faultOf(name: string, { status, reason = '', report }: Review): Fault | undefined {
  switch (status) {
    case 'approved':
      return undefined
    case 'missing':
      return messages.missingReview(name)
    case 'unfinished':
      return messages.unfinishedReview(name)
    case 'edits':
      return messages.requestedEdits(name, report!.edits)
    case 'stale':
      return messages.staleReview(name, reason)
    case 'damaged':
      return messages.damagedReview(name, reason)
  }
}
