import { expect, test } from 'vitest'
import { graphOf } from '../../../../test/support/graph-cases.ts'
import type { Files } from '../../../../test/support/project.ts'
import { expectLinear } from '../../../../test/support/steps.ts'
import { importsIn, reexportsBehind } from '../../src/graph/modules.ts'

type Shape = (n: number, size: number) => { barrel?: string; file: string; taker?: string }

const take = (name: string) => `import { ${name} } from './index'\n${name}()`

/** For each number: a line of `index.ts`, the text of `f<n>.ts`, and lines of `main.ts`. */
const SHAPES: Record<string, Shape> = {
  'a barrel of names': (n) => ({
    barrel: `export { a${n} } from './f${n}'`,
    file: `export function a${n}() {}`,
    taker: take(`a${n}`),
  }),
  'a barrel of stars': (n) => ({
    barrel: `export * from './f${n}'`,
    file: `export function a${n}() {}`,
    taker: take(`a${n}`),
  }),
  'a chain of stars': (n, size) => ({
    file: `export function a${n}() {}\nexport * from './f${(n + 1) % size}'`,
    ...(n === 0 && { barrel: "export * from './f0'", taker: take(`a${size - 1}`) }),
  }),
  'a chain that is taken whole': (n, size) => ({
    file: `export * from './f${(n + 1) % size}'`,
    ...(n === 0 && { barrel: "export * from './f0'", taker: "import('./index')" }),
  }),
}

/** A step is a look at a file's lists of names, or at one of their items. */
async function stepsThrough(shape: Shape, size: number) {
  const parts = Array.from({ length: size }, (_, n) => shape(n, size))
  const files: Files = Object.fromEntries(parts.map(({ file }, n) => [`f${n}.ts`, file]))
  files['index.ts'] = parts.map(({ barrel }) => barrel ?? '').join('\n')
  files['main.ts'] = parts.map(({ taker }) => taker ?? '').join('\n')
  const graph = await graphOf(files)

  let steps = 0
  const counted = <List extends object>(list: List | undefined) =>
    list &&
    new Proxy(list, {
      get(target, key) {
        steps++
        return Reflect.get(target, key)
      },
    })
  for (const { facts } of graph.files.values()) {
    facts.forwards = counted(facts.forwards)
    facts.ownNames = counted(facts.ownNames)
  }

  const found = importsIn(graph, 'main.ts').flatMap((each) => reexportsBehind(graph, each))
  expect(found.length).toBeGreaterThanOrEqual(size)
  return steps
}

test.for(Object.entries(SHAPES))('%s costs in proportion to its size', async ([, shape]) => {
  await expectLinear(12, (size) => stepsThrough(shape, size))
})
