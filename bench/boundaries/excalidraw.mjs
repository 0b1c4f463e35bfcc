// Two rules on a large application: its breaches today, then a team's life with a baseline.
import { report } from '../measure.mjs'
import { EXCALIDRAW, git, inCheckout, rulesOf } from './applications.mjs'
import { check, describe, printFindings } from './check.mjs'

const COMMITS = 40

export default function () {
  return inCheckout(EXCALIDRAW, (root) => {
    printFindings(check(root))
    replayHistory(root)
    report('lines of rules', linesOf(rulesOf(EXCALIDRAW)).length, { atMost: 20 })
    report('files touched', linesOf(git(root, 'diff', '--name-only')).length, { atMost: 0 })
  })
}

/** The baseline is updated after each commit that fails or mends something. */
function replayHistory(root) {
  const [first, ...commits] = linesOf(
    git(root, 'rev-list', '--first-parent', '--reverse', `--max-count=${COMMITS + 1}`, 'HEAD'),
  )
  git(root, 'checkout', first)
  check(root, '--update-baseline')

  const counts = { failed: 0, 'brought a new gap': 0, 'left a stale entry': 0 }
  for (const commit of commits) {
    git(root, 'checkout', commit)
    const { breaches, gaps, warnings } = check(root)
    const found = [...breaches, ...gaps, ...warnings]
    if (found.length === 0) continue

    console.log(`\n${git(root, 'log', '-1', '--format=%h %s')}${found.map(describe).join('\n')}`)
    if (breaches.length > 0) counts.failed++
    if (gaps.length > 0) counts['brought a new gap']++
    if (warnings.length > 0) counts['left a stale entry']++
    check(root, '--update-baseline')
  }
  console.log(`\nOf ${commits.length} commits:`, counts)
  console.log('Only its diff can tell whether a commit that failed really broke a rule.')
}

const linesOf = (text) => text.match(/^.*\n/gm)?.map((line) => line.trimEnd()) ?? []
