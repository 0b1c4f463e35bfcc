// Cold, whole commands, in turn. It needs GNU time. RUNS sets the number of rounds.
import assert from 'node:assert/strict'
import { cpSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { measureProcess, race } from '../graph/process.mjs'
import { inScratchFolder, report, sageBin, writeFiles } from '../measure.mjs'
import { BULLETPROOF, EXCALIDRAW, inCheckout, RULES_FILE, rulesOf } from './applications.mjs'
import { OFFLINE, peerBin } from './peers.mjs'

const ROUNDS = Number(process.env.RUNS ?? 5)

export default async function () {
  await inCheckout(BULLETPROOF, async (root) => {
    raceCallRules(root, rulesOf(BULLETPROOF))
    await raceSizes(root)
    raceImportRules(root, {
      from: ['src/features', 'src/components', 'src/hooks', 'src/lib', 'src/utils'],
      to: 'src/app',
      target: '../app/provider',
    })
  })
  await inCheckout(EXCALIDRAW, (root) => {
    raceCallRules(root, rulesOf(EXCALIDRAW))
    raceBoundaries(root)
    raceImportRules(root, {
      from: ['packages'],
      to: 'excalidraw-app',
      target: '../excalidraw-app/App',
    })
  })
}

/**
 * Each tool has the same rule, and must report the import that is planted against it. The rule holds
 * most of the code, because we parse only the files that it holds.
 */
function raceImportRules(root, { from, to, target }) {
  const planted = `${from[0]}/planted.ts`
  const cruiser = {
    forbidden: [
      {
        name: 'apart',
        severity: 'error',
        from: { path: `^(${from.join('|')})/` },
        to: { path: `^${to}/` },
      },
    ],
    options: {
      doNotFollow: { path: 'node_modules' },
      tsPreCompilationDeps: true,
      tsConfig: { fileName: 'tsconfig.json' },
    },
  }
  const zones = Object.entries({ from, to: [to] }).map(([name, folders]) => ({
    name,
    patterns: folders.map((folder) => `${folder}/**`),
  }))
  const fallow = { entry: [planted], boundaries: { zones, rules: [{ from: 'from', allow: [] }] } }
  writeFiles(root, [
    [planted, `import '${target}'\n`],
    ['.dependency-cruiser.json', JSON.stringify(cruiser)],
    ['.fallowrc.json', JSON.stringify(fallow)],
  ])

  const finding = (run) => () => {
    const result = run()
    assert(result.stdout.includes(planted), `The planted import was not found:\n${result.stdout}`)
    return result
  }
  const peer = (name, ...args) => {
    const bin = peerBin(name)
    // dependency-cruiser's status is its number of errors.
    const exitsWith = [...Array(256).keys()]
    return finding(() =>
      measureProcess(bin, args, { cwd: root, env: OFFLINE, keepOutput: true, exitsWith }),
    )
  }
  const results = run({
    sage: finding(
      checking(root, boundary('apart', `"${from.join('", "')}" never imports "${to}"`)),
    ),
    'dependency-cruiser': peer('depcruise', '.'),
    fallow: peer('fallow', 'dead-code', '--boundary-violations', '--no-cache'),
  })
  compare(results, 'dependency-cruiser', 'sage', { atLeast: 4 })
  compare(results, 'fallow', 'sage', { atLeast: 1 })
}

function raceCallRules(root, rules) {
  const results = run({ index: () => runCold(root, 'graph'), 'call rules': checking(root, rules) })
  compare(results, 'call rules', 'index', { atMost: 1.2 })
}

/** Each boundary searches all the calls of the packages, for a target of its own. */
function raceBoundaries(root) {
  const rules = Array.from({ length: 100 }, (_, n) =>
    boundary(`b${n}`, `"packages" never reaches global "g${n}"`),
  )
  const results = run({
    '1 boundary': checking(root, rules[0]),
    '100 boundaries': checking(root, rules.join('')),
  })
  compare(results, '100 boundaries', '1 boundary', { atMost: 100 })
}

/** Copies of the application side by side, under its rules. With fewer, starting up would decide. */
function raceSizes(application) {
  const rules = rulesOf(BULLETPROOF).replaceAll('"src', '"*/src')
  return inScratchFolder((scratch) => {
    function copies(count) {
      const root = join(scratch, String(count))
      for (let copy = 0; copy < count; copy++) {
        for (const name of ['src', 'package.json', 'tsconfig.json']) {
          cpSync(join(application, name), join(root, `app${copy}`, name), { recursive: true })
        }
      }
      return checking(root, rules)
    }
    compare(run({ '3 copies': copies(3), '30 copies': copies(30) }), '30 copies', '3 copies', {
      atMost: 10,
    })
  })
}

const boundary = (name, clause) => `boundary ${name} {\n    """A rule."""\n    ${clause};\n}\n`

function checking(root, rules) {
  return () => {
    writeFiles(root, [[RULES_FILE, rules]])
    const result = runCold(root, 'check')
    assert.doesNotMatch(result.stdout, /^error\[(?!boundaries\.broken)/m)
    return result
  }
}

function runCold(root, command) {
  rmSync(join(root, 'node_modules'), { recursive: true, force: true })
  const options = { cwd: root, keepOutput: true, exitsWith: [0, 1] }
  return measureProcess(process.execPath, [sageBin, command], options)
}

function run(contestants) {
  const results = race(contestants, ROUNDS)
  console.table(results)
  return results
}

function compare(results, a, b, target) {
  const cpu = (results[a].cpuMs / results[b].cpuMs).toFixed(2)
  report(`${a} / ${b} (${cpu} in CPU time)`, results[a].ms / results[b].ms, target)
}
