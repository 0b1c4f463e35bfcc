import { isDeepStrictEqual } from 'node:util'
import {
  type Entry,
  REPORT_FILE,
  type Review,
  type WrittenRule,
} from '@unplugin-sage/core/evidence'
import type { Snapshot } from '@unplugin-sage/core/project'
import { cached } from '@unplugin-sage/core/util'
import type { RulesMessage, ShownEntry, ShownRule } from '../../shared/rules.ts'
import { excerptOf, positionOf } from '../code/excerpt.ts'
import { type Channel, type FileFilter, type Host, shownFiles } from '../host.ts'
import { follow } from './follow.ts'

/** The written rules. While the model is broken they go unchecked, and the last ones stay. */
export function rulesChannel(host: Host, lifetime: AbortSignal): Channel {
  let lastChecked: Snapshot | undefined

  function remember(snapshot: Snapshot): void {
    if (snapshot.evidence) lastChecked = snapshot
  }

  // Should this first look fail, so does each page's own, which reports it.
  follow(host.project, lifetime, remember).catch(() => {})

  const messageOf = cached((snapshot: Snapshot): RulesMessage => {
    const isShown = shownFiles(host, snapshot)
    const all = snapshot.evidence!.rules
    const shown = all.filter(({ place }) => isShown(place.file))
    return {
      rules: shown.map((rule) => describeRule(rule, isShown)),
      withheld: all.length - shown.length,
    }
  })

  return {
    open(send, signal) {
      let sent: RulesMessage | undefined
      return follow(host.project, signal, () => {
        const message = lastChecked && messageOf(lastChecked)
        if (message && !isDeepStrictEqual(message, sent)) send('rules', (sent = message))
      })
    },
  }
}

function describeRule(rule: WrittenRule, isShown: FileFilter): ShownRule {
  const { name, text, unit, status, hiddenIn, review } = rule
  return {
    name,
    text,
    unit,
    status,
    hiddenIn,
    place: positionOf(rule.place),
    implementations: rule.implementations.map((entry) => describeEntry(entry, isShown)),
    tests: rule.tests.map((entry) => describeEntry(entry, isShown)),
    references: rule.references.map(positionOf),
    review: review && describeReview(review, isShown),
  }
}

function describeEntry(entry: Entry, isShown: FileFilter): ShownEntry {
  const { place, startLine, status, reason, title } = entry
  const lines = entry.text.split('\n')
  const excerpt = excerptOf(
    place,
    { startLine, count: lines.length, lineAt: (at) => lines[at] },
    isShown,
  )
  return { ...excerpt, status, ...(isShown(place.file) && { reason, title }) }
}

function describeReview(review: Review, isShown: FileFilter): Review {
  const { status, folder } = review
  return folder === undefined || isShown(`${folder}/${REPORT_FILE}`) ? review : { status, folder }
}
