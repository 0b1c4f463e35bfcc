import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { sageBin } from '../measure.mjs'

/** The diagnostics of `sage check`, by kind. It throws if the rules themselves are at fault. */
export function check(root, ...flags) {
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [sageBin, 'check', '--format', 'json', ...flags],
    { cwd: root, encoding: 'utf8', maxBuffer: 1 << 28 },
  )
  assert(status === 0 || status === 1, stdout + stderr)

  const { diagnostics } = JSON.parse(stdout)
  const having = (wanted) => diagnostics.filter(({ severity }) => severity === wanted)
  const breaches = having('error')
  assert.deepEqual(
    breaches.filter(({ code }) => code !== 'boundaries.broken'),
    [],
  )
  return { breaches, gaps: having('gap'), warnings: having('warning') }
}

export function describe({ severity, code, file, line, message }) {
  return `  ${severity}[${code}] ${file}:${line} ${message}`
}

export function printFindings({ breaches, gaps, warnings }) {
  for (const [kind, found] of Object.entries({ breaches, gaps, warnings })) {
    console.log([`${found.length} ${kind}`, ...found.map(describe)].join('\n'))
  }
}
