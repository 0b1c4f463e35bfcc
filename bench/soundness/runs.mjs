// Real runs as the judge: if one function ran below another, forbidding that must not pass.
import { createHash } from 'node:crypto'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { copyWithoutCaches } from '../install.mjs'
import { bundleIndexer } from '../graph/indexer.mjs'
import { inScratchFolder, report, writeFiles } from '../measure.mjs'
import { record } from './record.mjs'
import { placesIn } from './syntax.mjs'
import { countsOf, verdictOf } from './verdict.mjs'

const MODEL = [
  ['sage.config.json', '{ "rules": { "correspondence.missing": "off" } }'],
  ['architecture/crate.sage', 'crate app { """The project.""" module m; }'],
  [
    'architecture/m.sage',
    `module crate::m;
    class Upper { """Above.""" fn run() -> () { """Runs.""" envelope { forbid transitive crate::m::Lower::run; } } }
    class Lower { """Below.""" fn run() -> () { """Runs.""" envelope {} } }`,
  ],
]

/**
 * `project` is an installed checkout, and `command` runs its tests. The file `recording` keeps
 * their pairs for the next time. `sample` pairs are also put to `sage check`.
 */
export async function runs({ project, command, recording, sample, list }) {
  const isRecorded = recording && existsSync(recording)
  if (!project || (!isRecorded && command.length === 0)) {
    throw new Error('Name a project and its tests: runs --project FOLDER -- COMMAND')
  }
  const recorded = isRecorded
    ? JSON.parse(readFileSync(recording, 'utf8'))
    : await record(resolve(project), command)
  if (recording) writeFileSync(recording, JSON.stringify(recorded))

  await inScratchFolder(async (root) => {
    copyWithoutCaches(project, root)
    const { pairs, unnamed, breadth } = await judge(root, recorded)
    const own = pairs.filter(({ handedIn }) => !handedIn)
    const silent = own.filter(({ verdict }) => verdict === 'silent')
    if (list) printBreaks(silent, own, recorded.functions)

    const handedIn = pairs.filter((pair) => pair.handedIn)
    console.table({ pairs: countsOf(own), 'handed in from above': countsOf(handedIn) })
    console.log(`${unnamed} functions that ran have a name that no rule can refer to.`)
    console.log(`Of all pairs of the functions that ran, ${breadth.toFixed(1)}% would not pass.`)
    report('% of pairs that pass in silence', (100 * silent.length) / own.length, { atMost: 1 })

    writeFiles(root, MODEL)
    if (sample > 0) confirm(root, 'A sample of all pairs', pick(own, sample))
    if (sample > 0) confirm(root, 'A sample of the silent ones', pick(silent, sample / 10))
  })
}

/** Asks the search of envelopes once for each upper function, with every other as a helper. */
async function judge(root, { functions, pairs }) {
  const modules = ['graph/index.ts', 'check/anchored-graph.ts', 'check/call-chains.ts']
  const core = await import(pathToFileURL(await bundleIndexer(modules)).href)
  const settings = { model: '.' }
  const project = new core.Project({ cwd: root, settings, purposes: ['graph'], cache: false })
  const { graph } = await project.current()

  const anchored = new core.AnchoredGraph(core.indexCalls(graph), { anchorsAt: () => [] })
  // The search reports each context that it meets, and goes on through it.
  anchored.contextAt = () => ({})
  const chains = new core.CallChains(anchored)

  const keyOf = (file, { line, column }) => `${file}:${line}:${column}`
  const byPlace = new Map(core.allDefinitions(graph).map((it) => [keyOf(it.file, it.symbol), it]))
  const ran = [...new Set(pairs.flatMap(({ upper, lower }) => [upper, lower]))]
  const named = new Map(
    ran.flatMap((id) => {
      const { file, names } = functions[id]
      const found = names.map((place) => byPlace.get(keyOf(file, place)))
      const definition = found.find((it) => it?.symbol.hasBody)
      return definition ? [[id, definition]] : []
    }),
  )

  const verdicts = new Map()
  let flagged = 0
  for (const [id, upper] of named) {
    const call = { status: 'resolved', targets: [upper], site: { kind: 'call' } }
    const own = new Map()
    for (const { callee } of chains.possibleFrom(call)) own.set(callee, 'gap')
    for (const { callee } of chains.resolvedFrom(call).chains) own.set(callee, 'error')
    verdicts.set(id, own)
    flagged += [...named.values()].filter((lower) => lower !== upper && own.has(lower)).length
  }

  return {
    pairs: pairs
      .filter(({ upper, lower }) => named.has(upper) && named.has(lower))
      .map((pair) => {
        const ends = [named.get(pair.upper), named.get(pair.lower)]
        return { ...pair, ends, verdict: verdicts.get(pair.upper).get(ends[1]) ?? 'silent' }
      }),
    unnamed: ran.filter((id) => !named.has(id) && functions[id].names.length > 0).length,
    breadth: (100 * flagged) / (named.size * (named.size - 1)),
  }
}

/** Groups silent pairs by the first function on their stack that the upper one loses sight of. */
function printBreaks(silent, pairs, functions) {
  const byEnds = new Map(pairs.map((pair) => [`${pair.upper} ${pair.lower}`, pair]))
  const names = new Map(
    pairs.flatMap((it) => [
      [it.upper, it.ends[0].name],
      [it.lower, it.ends[1].name],
    ]),
  )
  const show = (id) => `${names.get(id) ?? '(no name)'} ${functions[id].file}:${functions[id].line}`
  const breaks = new Map()
  for (const { upper, stack } of silent) {
    const verdicts = stack.map((id) => byEnds.get(`${upper} ${id}`)?.verdict)
    const lost = verdicts.indexOf('silent')
    const seen = verdicts.slice(0, lost).findLastIndex(Boolean)
    const steps = [upper, ...stack].slice(seen + 1, lost + 2)
    const isKnown = byEnds.get(`${steps[0]} ${steps.at(-1)}`)?.verdict === 'gap'
    const text = steps.map(show).join(' > ') + (isKnown ? ' (a second guess, or context)' : '')
    breaks.set(text, (breaks.get(text) ?? 0) + 1)
  }
  for (const [text, count] of [...breaks].sort((a, b) => b[1] - a[1])) console.log(count, text)
}

/** The same pairs on every run. */
function pick(pairs, count) {
  const hashOf = ({ upper, lower }) => createHash('sha1').update(`${upper} ${lower}`).digest('hex')
  const byHash = new Map(pairs.map((pair) => [hashOf(pair), pair]))
  return [...byHash.keys()]
    .sort()
    .slice(0, count)
    .map((hash) => byHash.get(hash))
}

function confirm(root, title, pairs) {
  const checked = pairs.map((pair) => ({ verdict: check(root, pair.ends), pair }))
  const differing = checked.filter(
    ({ verdict, pair }) => (verdict === 'silent') !== (pair.verdict === 'silent'),
  )
  console.log(`${title}, by \`sage check\`:`, countsOf(checked))
  console.log(`  It differs from the search on whether ${differing.length} are silent.`)
  for (const { verdict, pair } of differing.slice(0, 5)) {
    console.log(`  ${verdict}: ${pair.ends.map((it) => `${it.file}#${it.name}`).join(' > ')}`)
  }
}

/** Annotates the two functions alone, and takes the annotations out again. */
function check(root, ends) {
  const originals = ends.map(({ file }) => [file, readFileSync(join(root, file), 'utf8')])
  const annotations = ends
    .map(({ file, symbol }, at) => ({ file, ...symbol, owner: at === 0 ? 'Upper' : 'Lower' }))
    .sort((a, b) => b.startLine - a.startLine || b.startColumn - a.startColumn)
  for (const { file, startLine, startColumn, owner } of annotations) {
    const text = readFileSync(join(root, file), 'utf8')
    const at = placesIn(text).offsetOf(startLine, startColumn)
    const comment = `\n/** @sage app::m::${owner}::run */\n`
    writeFileSync(join(root, file), text.slice(0, at) + comment + text.slice(at))
  }
  const verdict = verdictOf(root)
  writeFiles(root, originals)
  return verdict
}
