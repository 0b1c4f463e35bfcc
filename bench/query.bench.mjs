// npm run bench -- query: a question to a running server, against indexing from nothing.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { copyProject, PROJECTS } from './explore/projects.mjs'
import { withServer } from './explore/server.mjs'
import { inScratchFolder, median, repeat, report, time } from './measure.mjs'

const COLD_ROUNDS = 3
const WARM_ROUNDS = 15
/** The index reads a file again and again while its time stamp is too fresh to be trusted. */
const SETTLE_MS = 3000

const CALLS = [
  ['explore', { query: 'How is a failed fetch retried?' }],
  ['explore', { query: 'How does the parallel walker detect symlink loops?' }],
  ['search_functions', { pattern: 'load' }],
  ['search_structs', { pattern: '*error' }],
  ['analyze_file', { file: 'flask/flask/app.py' }],
  ['get_repository_tree', {}],
  ['get_dependencies', { file: 'flask/flask/app.py' }],
  ['find_importers', { file: 'internal/Subscriber.ts', transitive: true }],
  ['get_dependency_graph', {}],
  ['find_definition', { symbol: 'operate', file: 'operators/share.ts' }],
  ['find_references', { symbol: 'Observable' }],
  ['find_callers', { symbol: 'subscribe' }],
  ['trace_callers', { symbol: 'Subscription::unsubscribe' }],
  ['analyze_impact', { symbol: 'Subscription' }],
  ['find_type_usages', { symbol: 'Observable' }],
  ['find_implementations', { symbol: 'Subscription' }],
  ['check', {}],
]

export default function query() {
  return inScratchFolder(async (root) => {
    for (const project of PROJECTS) {
      await copyProject(project, join(root, project.name.replace(/\W+/g, '-')))
    }
    await new Promise((resolve) => setTimeout(resolve, SETTLE_MS))

    const cold = median(await repeat(COLD_ROUNDS, () => timeColdIndex(root)))
    const rows = await withServer(root, timeWarmCalls)
    const times = rows.map((row) => row['warm, ms'])

    console.table(rows)
    console.log(`cold index: ${cold.toFixed(0)} ms`)
    report('median tool, share of a cold index', median(times) / cold, { atMost: 0.05 })
    report('slowest tool, share of a cold index', Math.max(...times) / cold, { atMost: 0.05 })
  })
}

/** The first question to a server that has started and has no cache. Answering it costs little. */
function timeColdIndex(root) {
  rmSync(join(root, 'node_modules'), { recursive: true, force: true })
  return withServer(root, (ask) => time(() => ask('get_dependencies', { file: 'flask/app.py' })))
}

/** Whole round trips through the client, with the look for changed files that each one makes. */
async function timeWarmCalls(ask) {
  await ask('get_dependencies', { file: 'flask/app.py' })
  const rounds = await repeat(1 + WARM_ROUNDS, async () => {
    const times = []
    for (const [tool, args] of CALLS) times.push(await time(() => ask(tool, args)))
    return times
  })

  const [first, ...warm] = rounds
  return CALLS.map(([tool], at) => ({
    tool,
    'first use, ms': Number(first[at].toFixed(1)),
    'warm, ms': Number(median(warm.map((times) => times[at])).toFixed(1)),
  }))
}
