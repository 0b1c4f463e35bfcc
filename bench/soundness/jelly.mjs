// Jelly's test programs, each with the calls that were recorded in a run of it.
import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { inCheckout } from '../boundaries/applications.mjs'
import { inScratchFolder, report, sageBin, writeFiles } from '../measure.mjs'
import { isFunction, namesOf, nodesOf, placesIn } from './syntax.mjs'

const JELLY = {
  repository: 'cs-au-dk/jelly',
  commit: 'b799ed4f0d68c670fe398830aaa51dd5c628cf74',
  folder: 'tests',
}
/** The other folders record calls in packages that the repository does not hold. */
const FOLDERS = ['micro', 'approx']

/** With `list`, each edge that it misses is printed. */
export function jelly({ list = false } = {}) {
  return inCheckout(JELLY, async (root) => {
    const rows = {}
    for (const folder of FOLDERS) {
      for (const recording of recordingsIn(join(root, folder))) {
        const { edges, offered } = await judge(join(root, folder), recording)
        const missed = edges.filter(({ isFound }) => !isFound)
        if (list) for (const { text } of missed) console.log(`  missed in ${folder}/${text}`)

        const counts = {
          programs: 1,
          'true edges': edges.length,
          found: edges.length - missed.length,
          'found, on a shared line': edges.filter((it) => it.isFound && it.sharesLine).length,
          'targets and candidates': offered,
        }
        for (const row of [(rows[folder] ??= {}), (rows.all ??= {})]) {
          for (const [name, count] of Object.entries(counts)) row[name] = (row[name] ?? 0) + count
        }
      }
    }

    const { all, ...folders } = rows
    console.table({ ...folders, all })
    const share = (100 * all.found) / all['true edges']
    report('Jelly, % of true callees among targets and candidates', share, { atLeast: 80 })
  })
}

function recordingsIn(folder) {
  return readdirSync(folder)
    .filter((file) => file.endsWith('.json'))
    .map((file) => JSON.parse(readFileSync(join(folder, file), 'utf8')))
    .filter(({ call2fun, files }) => call2fun && files)
}

/** An edge counts if both ends are the program's own, and the callee is no module's top level. */
async function judge(folder, { files, functions, calls, call2fun }) {
  const texts = files.map((file) => [file, readFileSync(join(folder, file), 'utf8')])
  // Values are not followed in tests, so the program moves out of `tests`.
  const listed = await inScratchFolder((cwd) => {
    writeFiles(cwd, [['package.json', '{}'], ...texts])
    const args = [sageBin, 'graph', '--format', 'json']
    return JSON.parse(execFileSync(process.execPath, args, { cwd })).calls
  })
  const sources = texts.map(([file, text]) =>
    file.includes('node_modules') ? undefined : readSource(file, text, listed),
  )
  function spanAt(place) {
    const [file, line, column, endLine, endColumn] = place.split(':').map(Number)
    const source = sources[file]
    const [start, end] = [source?.offsetOf(line, column), source?.offsetOf(endLine, endColumn)]
    return { source, line, column, start, end }
  }

  const offers = new Set()
  const edges = call2fun.flatMap(([callAt, functionAt]) => {
    const [from, to] = [spanAt(calls[callAt]), spanAt(functions[functionAt])]
    const callee = from.source && to.source?.functionAt(to)
    if (!callee) return []

    const targets = from.source.targetsAt(from)
    for (const { file, line } of targets) offers.add(`${callAt} ${file} ${line}`)
    const hits = targets.filter((it) => it.file === to.source.file && callee.lines.has(it.line))
    return {
      text: `${from.source.file}:${from.line}:${from.column} -> ${to.source.file}:${to.line}`,
      isFound: hits.length > 0,
      sharesLine: hits.every(({ line }) => to.source.functionsOn(line) > 1),
    }
  })
  return { edges, offered: offers.size }
}

function readSource(file, text, listed) {
  const { offsetOf, placeOf } = placesIn(text)
  const nodes = nodesOf(file, text)
  const calls = nodes.filter(({ type }) => /^(Call|New|TaggedTemplate)Expression$/.test(type))
  const isConstructor = ({ kind }) => kind === 'constructor'

  // The listing names a target by its line: that of its name, or of a class's constructor.
  const functions = nodes
    .filter((node) => (isFunction(node) && !isConstructor(node.parent)) || isClass(node))
    .map((node) => {
      const constructors = isClass(node) ? node.body.body.filter(isConstructor) : []
      const starts = [node, ...namesOf(node), ...constructors]
      return { node, lines: new Set(starts.map(({ start }) => placeOf(start).line)) }
    })

  // It names a call by a place in its callee. Handing a function on is no call of it.
  const sites = listed
    .filter((site) => site.file === file && site.kind !== 'reference')
    .map(({ line, column, targets }) => {
      const at = offsetOf(line, column)
      return { targets, call: calls.findLast(({ start, end }) => start <= at && at < end), at }
    })
    .filter(({ call, at }) => call && at < (call.arguments?.[0]?.start ?? call.end))

  return {
    file,
    offsetOf,
    functionsOn: (line) => functions.filter(({ lines }) => lines.has(line)).length,
    functionAt: ({ start, end }) =>
      functions.findLast(({ node }) => {
        const isMember = node.parent.value === node && node.parent.start <= start
        const isPlaced = isMember || node.start === start
        return (
          (node.end === end && isPlaced) ||
          (isClass(node) && node.body.body.some((it) => isConstructor(it) && it.end === end))
        )
      }),
    targetsAt({ start, end }) {
      // A recorded span may take in parentheses around the call, or leave out its callee's.
      const [call] = calls
        .filter((it) => start < it.end && it.end <= end)
        .sort((a, b) => b.end - a.end)
      // In `f()()`, both calls have the place of `f`.
      return sites
        .filter((site) => call && (site.call === call || site.call === call.callee))
        .flatMap(({ targets }) => targets)
    },
  }
}

const isClass = ({ type }) => type === 'ClassDeclaration' || type === 'ClassExpression'
