import { Project, writeBaseline } from '@unplugin-sage/core/project'
import { expect, test } from 'vitest'
import { BOUNDARIES, FEATURES, LEAKY_HELP } from '../../../../test/support/models.ts'
import { createFolder, type Files } from '../../../../test/support/project.ts'
import { describeBoundaries } from '../../src/node/channels/boundaries.ts'
import { describeProblems } from '../../src/node/channels/problems.ts'

const open = (files: Files) => new Project({ cwd: createFolder({ ...FEATURES, ...files }) })
const reportOf = async (project: Project) => describeBoundaries(await project.update(), () => true)!

test('each clause has its own verdict, and a boundary the worst of them', async () => {
  const project = open({
    ...LEAKY_HELP,
    'src/lost.js': `import './gone.js'`,
    [BOUNDARIES]: `boundary a { """a""" acyclic "src/db.js"; "src/help.js" never imports "src/db.js"; }
      boundary b { """b""" acyclic "src/nothing"; "src/lost.js" never imports "src/db.js"; }`,
  })
  const verdicts = async () =>
    (await reportOf(project)).boundaries.map((one) =>
      [one, ...one.clauses].map(({ verdict }) => verdict),
    )

  expect(await verdicts()).toEqual([
    ['broken', 'kept', 'broken'],
    ['invalid', 'invalid', 'undecided'],
  ])
  await writeBaseline(await project.current())
  expect((await verdicts())[0]).toEqual(['excused', 'kept', 'excused'])
})

test('a clause over a file that does not parse is undecided', async () => {
  const { boundaries } = await reportOf(open({ 'src/bad.js': 'import {' }))

  expect(boundaries[0].clauses.map(({ verdict }) => verdict)).toEqual(['kept', 'undecided'])
})

test('a part counts the files that it holds, whole or in part', async () => {
  const project = open({
    'src/save.js': 'export function save() {}\nexport function saveAll() {}',
    'src/art/logo.svg': '<svg/>',
    'architecture/more.sage':
      'part art = "src/art"; part pg = package "pg"; part saves = fn "save*";',
  })
  const { parts } = await reportOf(project)

  expect(Object.fromEntries(parts.map(({ name, files }) => [name, files]))).toEqual({
    feature: 2,
    db: 1,
    art: 1,
    pg: 0,
    saves: 1,
  })
})

test.for([
  [BOUNDARIES, 'The database'],
  ['src/features/user/user.js', 'for now'],
])('nothing is quoted of %s if it is withheld', async ([file, words]) => {
  const user = `// @sage allow apart: for now\nimport '../cart/cart.js'\n`
  const snapshot = await open({ ...LEAKY_HELP, 'src/features/user/user.js': user }).current()
  const sent = (isShown: (one: string) => boolean) =>
    JSON.stringify([describeBoundaries(snapshot, isShown), describeProblems(snapshot, isShown)])

  expect(sent(() => true)).toContain(words)
  expect(sent((one) => one !== file)).not.toContain(words)
})
