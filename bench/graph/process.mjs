import { spawnSync } from 'node:child_process'
import { median } from '../measure.mjs'

/** Runs a command under GNU time. `megabytes` is the peak of its largest process. */
export function measureProcess(command, args, { cwd, env, keepOutput = false, exitsWith = [0] }) {
  const start = performance.now()
  const { error, status, stdout, stderr } = spawnSync(
    'time',
    ['--format', '\n%M %U %S', command, ...args],
    {
      cwd,
      env: { ...process.env, ...env },
      encoding: 'utf8',
      maxBuffer: 1 << 28,
      stdio: ['ignore', keepOutput ? 'pipe' : 'ignore', 'pipe'],
    },
  )
  const ms = performance.now() - start
  if (error) throw new Error(`This benchmark needs GNU time: ${error.message}`)
  if (!exitsWith.includes(status)) {
    throw new Error(`${command} ${args.join(' ')} failed:\n${stderr}`)
  }

  const [kilobytes, user, system] = stderr.trim().split('\n').at(-1).split(' ').map(Number)
  return { ms, cpuMs: (user + system) * 1000, megabytes: kilobytes / 1024, stdout }
}

/** Runs the contestants in turn, so that a busy moment hits all alike. Gives each one's medians. */
export function race(contestants, rounds) {
  const runs = Object.entries(contestants).map(([name, run]) => ({ name, run, results: [] }))
  for (let round = 0; round < rounds; round++) {
    for (const { run, results } of runs) results.push(run())
  }
  return Object.fromEntries(runs.map(({ name, results }) => [name, medians(results)]))
}

function medians(results) {
  const figures = Object.keys(results[0]).filter((key) => typeof results[0][key] === 'number')
  const medianOf = (key) => Number(median(results.map((result) => result[key])).toPrecision(3))
  return Object.fromEntries(figures.map((key) => [key, medianOf(key)]))
}
