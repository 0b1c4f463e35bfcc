import { spawnSync } from 'node:child_process'
import { sageBin } from '../measure.mjs'

/** What `sage check` says of the calls in `root`, where two functions are annotated. */
export function verdictOf(root) {
  const args = [sageBin, 'check', '--format', 'json']
  const { stdout } = spawnSync(process.execPath, args, { cwd: root, maxBuffer: 1 << 28 })
  const { diagnostics, coverage } = JSON.parse(stdout)
  if (coverage.executable !== 2) throw new Error(`An annotation did not take: ${String(stdout)}`)
  const onCalls = diagnostics.filter(({ code }) => code.startsWith('calls.'))
  return ['error', 'gap'].find((it) => onCalls.some(({ severity }) => severity === it)) ?? 'silent'
}

export function countsOf(judged) {
  const count = (verdict) => judged.filter((one) => one.verdict === verdict).length
  return { all: judged.length, error: count('error'), gap: count('gap'), silent: count('silent') }
}
