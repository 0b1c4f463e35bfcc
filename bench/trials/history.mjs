// A team's life with the rules: `check` and `diff` on each commit, and a baseline kept up to date.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { git } from '../boundaries/applications.mjs'
import { check, describe } from '../boundaries/check.mjs'
import { median, sageBin } from '../measure.mjs'
import { addedFiles } from './adopt.mjs'

const COMMITS = 20

/** Only commits that touch the paths in `code` count, so that none is of docs or versions alone. */
export function replayHistory(root, { code }) {
  const list = ['rev-list', '--first-parent', '--reverse', `--max-count=${COMMITS}`, 'HEAD', '--']
  const commits = git(root, ...list, ...code)
    .trim()
    .split('\n')

  const counts = { failed: 0, 'brought a new gap': 0, 'loosened a rule': 0 }
  const sizes = []
  for (const commit of commits) {
    let step = commit === commits[0] ? undefined : checkCommit(root, commit, false)
    // What it reports may be of an earlier commit, which the team would have accepted.
    if (!step || step.found.length > 0) step = checkCommit(root, commit, true)
    const { base, found, breaches, gaps } = step
    const changes = diff(root, base)
    console.log(`\n${git(root, 'log', '-1', '--format=%h %s').trim()}`)
    for (const one of found) console.log(describe(one))
    for (const change of changes) console.log(describeChange(change))

    if (breaches.length > 0) counts.failed++
    if (gaps.length > 0) counts['brought a new gap']++
    if (changes.some(({ weakens }) => weakens)) counts['loosened a rule']++
    sizes.push(changes.length)
  }
  console.log(`\nOf ${commits.length} commits:`, counts)
  console.log(`Changes in a diff: median ${median(sizes)}, most ${Math.max(...sizes)}`)
  console.log('Only its diff can tell whether a commit that failed really broke a rule.')
}

function checkCommit(root, commit, updatesBaseline) {
  git(root, 'checkout', `${commit}^`)
  if (updatesBaseline) check(root, '--update-baseline')
  const base = commitWithRules(root)
  git(root, 'checkout', commit)
  const { breaches, gaps, warnings } = check(root)
  return { base, breaches, gaps, found: [...breaches, ...gaps, ...warnings] }
}

/** The revision that a team would compare with has the rules and the baseline too. */
function commitWithRules(root) {
  git(root, 'add', '--force', '--sparse', ...addedFiles(root))
  const author = ['-c', 'user.name=bench', '-c', 'user.email=bench@localhost']
  const tree = git(root, 'write-tree', '--missing-ok').trim()
  const commit = git(root, ...author, 'commit-tree', '-p', 'HEAD', '-m', 'Add rules', tree)
  git(root, 'reset', '--quiet')
  return commit.trim()
}

function diff(root, base) {
  const args = [sageBin, 'diff', base, '--format', 'json']
  const options = { cwd: root, encoding: 'utf8', maxBuffer: 1 << 28 }
  const { status, stdout, stderr } = spawnSync(process.execPath, args, options)
  assert.equal(status, 0, stdout + stderr)
  return JSON.parse(stdout).changes
}

function describeChange({ kind, gap, change, weakens, subject, target }) {
  return `  ${gap ? 'gap' : kind} ${change}${weakens ? ', which weakens' : ''}: ${subject} ${target ?? ''}`
}
