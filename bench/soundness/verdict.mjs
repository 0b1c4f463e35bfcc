import { spawnSync } from 'node:child_process'

/** What the command `sage` says of the calls in `root`, where two functions are annotated. */
export function verdictOf(root, sage) {
  const args = [sage, 'check', '--format', 'json']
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
