import { join } from 'node:path'
import { expect, test } from 'vitest'
import { graphOf, listed, openIndex } from '../../../../../test/support/graph-cases.ts'
import { createFolder, writeFiles } from '../../../../../test/support/project.ts'
import { Project } from '../../../src/project/index.ts'
import type { CodeGraph } from '../../../src/source/index.ts'

const declaring = (from: string): string =>
  `declare global { const save: typeof import('${from}').save }`
const DECLARATIONS = '.nuxt/types/imports.d.ts'
const APP = {
  '.gitignore': '.nuxt',
  'nuxt.config.ts': '',
  'a.ts': 'export function save() {}',
  'b.ts': 'export function save() {}',
  'page.ts': 'save()',
}
const targetsOf = (graph: CodeGraph, file = 'page.ts'): string[] =>
  graph.files.get(file)!.links.calls.flatMap((link) => link!.targets.map((ref) => ref.file))

test('declarations are watched, and an edit of them is followed, also past the cache', async () => {
  const root = createFolder(APP)
  const project = new Project({ cwd: root, purposes: ['graph'] })
  const before = await project.update()
  expect(before.inputs.files).toContain(join(root, DECLARATIONS))
  expect(before.graph!.faults).toMatchObject([{ file: 'nuxt.config.ts' }])

  for (const name of ['a', 'b']) {
    writeFiles(root, { [DECLARATIONS]: declaring(`../../${name}`) })
    const { graph, inputs } = await project.update([join(root, DECLARATIONS)])

    expect(inputs.files).toContain(join(root, DECLARATIONS))
    expect([graph!.faults, targetsOf(graph!)]).toEqual([[], [`${name}.ts`]])
    expect(targetsOf(await openIndex(root).refresh())).toEqual([`${name}.ts`])
  }
})

test("Nuxt's server has names of its own", async () => {
  const graph = await graphOf({
    ...APP,
    [DECLARATIONS]: declaring('../../a'),
    '.nuxt/types/nitro-imports.d.ts': declaring('../../b'),
    'server/api.ts': 'save()',
  })
  expect([targetsOf(graph), targetsOf(graph, 'server/api.ts')]).toEqual([['a.ts'], ['b.ts']])
})

test('a library and a type are known as if imported', async () => {
  const graph = await graphOf({
    'auto-imports.d.ts': `declare global {
  const ref: typeof import('vue')['ref']
  export type { Repo } from './repo'
}`,
    'repo.ts': 'export class Repo { save() {} }\nclass Other { save() {} }',
    'page.ts': 'const é = 1\nref<Repo>().value.save()',
  })

  expect(targetsOf(graph)).toEqual(['repo.ts'])
  expect(graph.files.get('page.ts')!.facts.imports).toMatchObject([
    { name: 'vue', names: ['ref'], line: 2, column: 1, endColumn: 4 },
    { name: './repo', typeOnly: true, line: 2, column: 5, endColumn: 9 },
  ])
  expect(listed(graph).unparsed).toEqual([])
})
