/** A git repository whose commits differ as branches do. */
import { execFileSync } from 'node:child_process'
import { readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { classOf, crateOf, method } from '../../../../test/support/models.ts'
import { createFolder, type Files, run, writeFiles } from '../../../../test/support/project.ts'

const FAULTS = ['none', 'call', 'syntax', 'prohibition', 'settings', 'no model'] as const

const branch = fc.record({
  modelFolder: fc.constantFrom('architecture', 'architecture', 'docs/design model'),
  sourceFolder: fc.constantFrom('src/parts', 'src/parts', 'src/deep/er'),
  parts: fc.integer({ min: 6, max: 14 }),
  edition: fc.nat(999),
  dts: fc.constantFrom(undefined, undefined, '.sage/other'),
  instrument: fc.constantFrom(undefined, undefined, undefined, false),
  fault: fc.constantFrom(...FAULTS),
})

export type Branch = typeof branch extends fc.Arbitrary<infer Value> ? Value : never

export const sampleBranches = (seed: number, count: number): Branch[] =>
  fc.sample(branch, { seed, numRuns: count, unbiased: true })

function modelOf({ modelFolder, parts, edition, fault }: Branch): Files {
  if (fault === 'no model') return {}
  const partAt = (at: number) => {
    const clauses = at + 1 < parts ? [`invokes crate::p${at + 1}::Part::run()`] : []
    if (at === 0 && fault === 'prohibition') clauses.push('forbid transitive crate::p2::Part::run')
    if (at === 1 && fault === 'call') clauses.pop()
    const text = classOf('Part', method('run', ...clauses)).replace('run.', `edition ${edition}.`)
    return at === 3 && fault === 'syntax' ? `${text}class {` : text
  }
  const modules = Array.from({ length: parts }, (_, at) => [`p${at}`, partAt(at)])
  return {
    ...crateOf('app', Object.fromEntries(modules), modelFolder),
    [`${modelFolder}/rules.md`]: `{anchor}\`e${edition}\` A rule of edition ${edition}.\n`,
  }
}

function sourceOf({ sourceFolder, parts, edition }: Branch): Files {
  const partAt = (at: number) => `/** @sage crate::p${at} */
${at + 1 < parts ? `import { Part as Next } from './p${at + 1}.js'` : ''}
/** @sage crate::p${at}::Part */
export class Part {
  /** @sage crate::p${at}::Part::run */
  run() { return ${at + 1 < parts ? 'new Next().run()' : edition} }
}
`
  const files = Array.from({ length: parts }, (_, at) => [`${sourceFolder}/p${at}.js`, partAt(at)])
  return Object.fromEntries(files)
}

const appOf = ({ sourceFolder }: Branch): Files => ({
  'web/index.html': '<output></output><script type="module" src="./main.js"></script>',
  'web/main.js': `/** @sage crate */
import { observe } from 'unplugin-sage/runtime'
import { contracts } from 'virtual:sage'
import { Part } from '../${sourceFolder}/p0.js'
let value
const roots = ['app::p0::Part::run']
const { result, trace } = await observe({ roots }, () => (value = new Part().run()))
document.querySelector('output').textContent = JSON.stringify({ value, result, trace, contracts })
`,
})

function settingsOf({ modelFolder, dts, instrument, fault }: Branch): Files {
  const model = modelFolder === 'architecture' ? undefined : modelFolder
  const rules = { 'evidence.missing': 'warning' }
  const text = JSON.stringify({ model, dts, instrument, rules })
  return { 'sage.config.json': fault === 'settings' ? text.slice(0, -1) : text }
}

export const filesOf = (one: Branch): Files => ({
  'package.json': '{ "name": "app", "type": "module" }',
  '.gitignore': '.sage\nnode_modules\n',
  ...settingsOf(one),
  ...modelOf(one),
  ...sourceOf(one),
  ...appOf(one),
})

const GIT = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid']

/** It stands at the first branch. `edits` counts the files that differ from each to the next. */
export function createRepository(branches: readonly Branch[]) {
  const root = createFolder()
  const git = (...args: string[]) =>
    execFileSync('git', [...GIT, ...args], { cwd: root, encoding: 'utf8' })

  git('init', '--quiet', '--initial-branch=main')
  for (const [at, one] of branches.entries()) {
    for (const name of readdirSync(root)) {
      if (name !== '.git') rmSync(join(root, name), { recursive: true })
    }
    writeFiles(root, filesOf(one))
    git('add', '--all')
    git('commit', '--quiet', '--allow-empty', '--no-gpg-sign', '--no-verify', '--message=edit')
    git('branch', `b${at}`)
  }
  const changed = git('log', '--format=', '--name-only', '--no-renames', 'b0..main')
  git('checkout', '--quiet', 'b0')

  async function checkOut(at: number) {
    const { status, stderr } = await run('git', ['checkout', '--quiet', `b${at}`], root)
    if (status !== 0) throw new Error(stderr)
  }
  return { root, edits: changed.split('\n').filter(Boolean).length, checkOut }
}
