/** What observing costs: calls a second, against depth and model size, and the dev server's heap. */
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { build } from 'esbuild'
import forEsbuild from 'unplugin-sage/esbuild'
import forVite from 'unplugin-sage/vite'
import { observe } from 'unplugin-sage/runtime'
import { createServer } from 'vite'
import { inScratchFolder, median, repeat, report, writeFiles } from './measure.mjs'

const CALLS = 1_000_000
const ROUNDS = 7
const ROOTS = ['app::m::Tree::descend']

setFlagsFromString('--expose-gc')
const collectGarbage = runInNewContext('gc')

const method = (name, clauses = '') =>
  `fn ${name}() -> u32 { """Works.""" envelope { ${clauses} } }`

/** Every frame of the stack forbids something, by class and on `self`. */
function projectOf(otherOperations) {
  const others = Array.from({ length: otherOperations }, (_, at) => `other${at}`)
  const descend = [
    'invokes crate::m::Tree::descend(); invokes crate::m::Tree::add();',
    'forbid transitive crate::m::Tree::never; forbid transitive self.never;',
    ...others.map((name) => `invokes crate::m::Tree::${name}();`),
  ]
  const methods = [
    method('descend', descend.join(' ')),
    ...['add', 'never', ...others].map((name) => method(name)),
  ]
  return {
    // Bundles with the same crates share one set of contracts.
    [`architecture/size${otherOperations}/crate.sage`]: `crate size${otherOperations} { """Empty.""" }`,
    'package.json': '{ "name": "app" }',
    'sage.config.json': '{ "dts": false, "rules": { "correspondence.missing": "off" } }',
    'architecture/app/crate.sage': 'crate app { """An app.""" module m; }',
    'architecture/app/m.sage': `module crate::m;\nclass Tree { """A tree."""\n${methods.join('\n')} }`,
    'main.js': `export class Tree {
      sum = 0
      /** @sage crate::m::Tree::descend */
      descend(depth, calls) {
        const other = new Tree()
        if (depth > 1) return other.descend(depth - 1, calls)
        for (let call = 0; call < calls; call++) other.add(call)
        return other.sum
      }
      /** @sage crate::m::Tree::add */
      add(amount) {
        this.sum = (this.sum + amount) % 1021
      }
    }`,
  }
}

function writeProject(root, otherOperations) {
  writeFiles(root, Object.entries(projectOf(otherOperations)))
}

async function bundled(root, otherOperations, instrument) {
  writeProject(root, otherOperations)
  const outfile = join(root, 'dist/main.mjs')
  const plugins = [forEsbuild({ instrument })]
  await build({
    absWorkingDir: root,
    entryPoints: ['main.js'],
    bundle: true,
    format: 'esm',
    outfile,
    plugins,
  })
  return import(pathToFileURL(outfile).href)
}

/** Millions of calls for each second of CPU time, which includes that of collecting garbage. */
async function rateOf(work) {
  collectGarbage()
  const before = process.cpuUsage()
  await work()
  const { user, system } = process.cpuUsage(before)
  return CALLS / (user + system)
}

/** The median rate of each. They take turns, so that all meet the same heap and the same noise. */
async function ratesOf(...works) {
  const rounds = await repeat(ROUNDS, () => repeat(works.length, (at) => rateOf(works[at])))
  return works.map((_, at) => median(rounds.map((rates) => rates[at])))
}

async function runObserved({ Tree }, depth) {
  const { result } = await observe({ roots: ROOTS }, () => new Tree().descend(depth, CALLS))
  if (result !== 'passed') throw new Error(`the run is ${result}`)
}

async function measureObserve(folder) {
  const plain = await bundled(join(folder, 'plain'), 0, false)
  const small = await bundled(join(folder, 'small'), 0, true)
  const big = await bundled(join(folder, 'big'), 20_000, true)
  const [plainRate, idleRate, shallow, deep, large] = await ratesOf(
    () => new plain.Tree().descend(1, CALLS),
    () => new small.Tree().descend(1, CALLS),
    () => runObserved(small, 1),
    () => runObserved(small, 2000),
    () => runObserved(big, 1),
  )

  console.log('Millions of calls a second')
  console.table({
    uninstrumented: round(plainRate),
    'instrumented, outside observe': round(idleRate),
    'in observe': round(shallow),
    'in observe, 2,000 calls deep': round(deep),
    'in observe, 20,000 operations': round(large),
  })
  report('millions of checked calls a second', Math.min(shallow, deep, large), { atLeast: 1 })
  report('cost at depth 2,000 over depth 1', shallow / deep, { atMost: 1.5 })
  report('cost with 20,000 operations over 3', shallow / large, { atMost: 1.5 })
}

/** Server code shares the dev server's heap, so this holds both the program's and the server's. */
async function measureRecording(root) {
  writeProject(root, 0)
  const plugins = forVite()
  const server = await createServer({
    root,
    plugins,
    configFile: false,
    server: { middlewareMode: true, ws: false },
  })
  const { recording } = plugins[0].api
  const { Tree } = await server.ssrLoadModule('/main.js')

  async function runMillion() {
    new Tree().descend(1, CALLS - 1)
    await new Promise((done) => setTimeout(done, 150))
  }

  const heaps = await repeat(10, async () => {
    await runMillion()
    collectGarbage()
    return process.memoryUsage().heapUsed / 2 ** 20
  })
  const { checkedCalls, calls, droppedCalls } = recording.current()
  const [rate] = await ratesOf(runMillion)
  await server.close()

  console.log(
    `\nDev server: ${checkedCalls} calls checked, ${calls.length} kept, ${droppedCalls} dropped`,
  )
  console.log(`Heap after each million, in MB: ${heaps.map((heap) => heap.toFixed(1)).join(' ')}`)
  report('millions of checked calls a second', rate, { atLeast: 1 })
  report('heap after ten million calls over one million', heaps.at(-1) / heaps[0], { atMost: 1.05 })
}

const round = (value) => Number(value.toPrecision(3))

export default async function observeBench() {
  await inScratchFolder(measureObserve)
  await inScratchFolder(measureRecording)
}
