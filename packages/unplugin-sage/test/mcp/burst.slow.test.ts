import { execFileSync } from 'node:child_process'
import { statSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { classOf, crateOf, method } from '../../../../test/support/models.ts'
import { createFolder, run, writeFiles } from '../../../../test/support/project.ts'
import { anchored, connect } from './support.ts'

const MODULES = 100
const IDENTITY = ['-c', 'user.name=test', '-c', 'user.email=test@example.com']

const number = (at: number) => String(at % MODULES).padStart(2, '0')

/**
 * Each class calls the one `step` further on, so the two branches differ in every file but not in
 * its size. On the second, some files have moved, some are gone and some are new.
 */
function branch(step: 1 | 2) {
  const fileOf = (at: number) => `${step === 2 && at % 5 === 0 ? 'moved' : 'src'}/c${number(at)}`
  const modules: Record<string, string> = {}
  const files: Record<string, string> = {
    '.gitignore': step === 1 ? 'node_modules' : 'node_modules\nsrc/helper1*',
    'tsconfig.json': `{ "compilerOptions": { "paths": { "@v${step}/*": ["./*"] } } }`,
  }

  for (let at = 0; at < MODULES; at++) {
    const [own, next] = [number(at), number(at + step)]
    const clauses = at % 25 === step ? [] : [`invokes crate::m${next}::C${next}::run()`]
    modules[`m${own}`] = classOf(`C${own}`, method('run', ...clauses))
    files[`${fileOf(at)}.ts`] =
      `// @sage crate\n// @sage crate::m${own}\nimport { C${next} } from '@v${step}/${fileOf(at + step)}'\n` +
      anchored(`m${own}::C${own}`, `run() { new C${next}().run() }`)
    if (at % 10 === step) files[`src/helper${own}.py`] = `def helper${own}(): helper${own}()\n`
  }
  return { ...files, ...crateOf('app', modules) }
}

function createRepository() {
  const root = createFolder()
  const git = (...args: string[]) => execFileSync('git', [...IDENTITY, ...args], { cwd: root })
  git('init', '-q')

  for (const step of [2, 1] as const) {
    git('switch', '-q', '--orphan', `step${step}`)
    writeFiles(root, branch(step))
    git('add', '-A')
    git('commit', '-q', '--no-gpg-sign', '-m', 'A branch')
  }
  return { root, changes: git('diff', '--name-only', 'step1', 'step2').toString().split('\n') }
}

const QUESTIONS: [string, Record<string, unknown>][] = [
  ['check', {}],
  ['get_repository_tree', { limit: 1000 }],
  ['get_dependency_graph', { limit: 1000 }],
  ['search_functions', { pattern: '*', limit: 1000 }],
  ['trace_callers', { symbol: 'C10::run', depth: 200, limit: 1000 }],
  ['get_contract', { operation: 'C10::run' }],
  ['can_call', { caller: 'C11::run', callee: 'C12::run' }],
  ['explore', { query: 'C10 run' }],
]

async function serve(root: string) {
  const { ask } = await connect(root)
  return () => Promise.all(QUESTIONS.map(([tool, args]) => ask(tool, args)))
}

test('after a change of branch under load, the server answers as a fresh one does', async () => {
  const { root, changes } = createRepository()
  expect(changes.length).toBeGreaterThan(200)
  const answers = await serve(root)
  const first = await answers()

  async function checkOut(name: string) {
    const checkout = { isDone: false }
    const git = run('git', ['checkout', '-q', name], root).finally(() => (checkout.isDone = true))
    while (!checkout.isDone) await answers()
    expect(await git).toMatchObject({ status: 0 })
  }

  await checkOut('step2')
  const second = await answers()
  expect(second).toEqual(await (await serve(root))())
  expect(second[0]).toContain('error[calls.declared] src/c02.ts')
  second.forEach((answer, at) => expect(answer).not.toBe(first[at]))

  await checkOut('step1')
  expect(await answers()).toEqual(first)
})

test('an edit that keeps the size and the time of a file is seen', async () => {
  const root = createFolder(branch(1))
  const edits = {
    'src/c11.ts': branch(1)['src/c11.ts'].replace('().run()', '().fun()'),
    'architecture/app/m10.sage': branch(1)['architecture/app/m10.sage'].replace('Does', 'Owns'),
  }
  const setTimes = () => Object.keys(edits).forEach((file) => utimesSync(join(root, file), 1, 1))
  const sizes = () => Object.keys(edits).map((file) => statSync(join(root, file)).size)

  setTimes()
  const answers = await serve(root)
  const [before, sizesBefore] = [await answers(), sizes()]
  writeFiles(root, edits)
  setTimes()

  expect(sizes()).toEqual(sizesBefore)
  const after = await answers()
  expect(after).toEqual(await (await serve(root))())
  expect(after[4]).not.toBe(before[4])
  expect(after[5]).toContain('Owns run.')
})
