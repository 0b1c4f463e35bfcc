// How checking a model scales. Each figure is the median of several fresh processes, and leaves
// out Node's own start-up. Arguments choose shapes: `npm run bench -- model layered`.
import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { inScratchFolder, median, report } from './measure.mjs'

const SHAPES = ['layered', 'chain', 'deep', 'wide']
const SIZES = [480, 4800, 48_000]
const RUNS = Number(process.env.RUNS ?? 5)

function runScript(script, ...args) {
  const path = fileURLToPath(new URL(script, import.meta.url))
  return execFileSync(process.execPath, [path, ...args], { encoding: 'utf8' })
}

/** The modes take turns, so that a busy moment of the machine weighs on all alike. */
function probe(root, modes) {
  const rounds = Array.from({ length: RUNS }, () =>
    modes.map((mode) => JSON.parse(runScript('model/probe.mjs', root, mode))),
  )
  return (mode, key) => median(rounds.map((round) => round[modes.indexOf(mode)][key]))
}

function measureShape(folder, shape) {
  let smaller
  for (const methods of SIZES) {
    const root = join(folder, `${shape}-${methods}`)
    runScript('generate-model.mjs', join(root, 'architecture'), String(methods), shape)
    const hasManyFiles = shape === 'layered' && methods > SIZES[0]
    const figure = probe(root, hasManyFiles ? ['check', 'parse', 'recheck'] : ['check'])
    const check = figure('check', 'ms')
    const megabytes = figure('check', 'megabytes')
    console.log(`${shape}, ${methods} methods: ${check.toFixed(0)} ms, ${megabytes.toFixed(0)} MB`)

    if (smaller) report('  time ÷ time of a tenth of the model', check / smaller, { atMost: 12 })
    if (methods === SIZES.at(-1)) report('  peak memory, MB', megabytes, { atMost: 600 })
    if (hasManyFiles) {
      const parse = figure('parse', 'ms')
      report('  everything else ÷ parsing', (check - parse) / parse, { atMost: 1 })
      const recheck = figure('recheck', 'ms') / figure('recheck', 'cold')
      report('  recheck after one edit ÷ cold check', recheck, { atMost: 0.2 })
    }
    smaller = check
  }
}

export default function run(shapes) {
  return inScratchFolder((folder) => {
    for (const shape of shapes.length > 0 ? shapes : SHAPES) measureShape(folder, shape)
  })
}
