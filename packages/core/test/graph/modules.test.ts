import { describe, expect, test } from 'vitest'
import { graphOf, listed, openIndex } from '../../../../test/support/graph-cases.ts'
import { createFolder, type Files, writeFiles } from '../../../../test/support/project.ts'
import { importsIn, type Reexport, reexportsBehind } from '../../src/graph/modules.ts'

const tsconfig = (compilerOptions: object) => JSON.stringify({ compilerOptions })

async function isErased(code: string, files: Files = {}, file = 'a.tsx') {
  const graph = await graphOf({ 'b.ts': 'export class B {}', [file]: code, ...files })
  expect(graph.files.get(file)!.facts.error).toBeUndefined()
  expect(importsIn(graph, file)).toHaveLength(1)
  return importsIn(graph, file)[0].isErased
}

const IMPORT = "import { B } from './b'\n"

describe('erased imports', () => {
  test.for([
    "import type { B } from './b'",
    "import { type B } from './b'",
    "import {} from './b'",
    "export type { B } from './b'",
    "export type * from './b'",
    "let b: import('./b').B",
    "import b = require('./b')\nlet c: b.B",
    "import * as b from './b'\nlet c: b.B",
    "declare module 'c' { export * from './b' }",
    IMPORT,
    `${IMPORT}let b: typeof B = f<B>() as B`,
    `${IMPORT}class C implements B {}\ninterface D extends B {}`,
    `${IMPORT}declare class C extends B {}`,
    `${IMPORT}export type { B }`,
    `${IMPORT}f({ B: 'B' }.B, <i B="">B</i>) // B`,
    `${IMPORT}function f({ c: [B] }) { return B }`,
    `${IMPORT}function f() { g(() => B); const B = 1 }`,
    `${IMPORT}class C { constructor(@Inject() b: B) {} }`,
  ])('erased: %s', async (code) => {
    expect(await isErased(code)).toBe(true)
  })

  test.for([
    "import './b'",
    "export { B } from './b'",
    "export * from './b'",
    "import('./b')",
    "const b = require('./b')",
    "import React from './b'\nf(<i />)",
    "/** @jsx make */\nimport { make } from './b'\nf(<i />)",
    "import * as b from './b'\nf(<b.B />)",
    "import { type A, B } from './b'\nnew B()",
    `${IMPORT}class C extends B {}`,
    `${IMPORT}f({ B })`,
    `${IMPORT}f({ [B]: 1 })`,
    `${IMPORT}f(<B />)`,
    `${IMPORT}f(\`\${B}\` as string)`,
    `${IMPORT}export { B }`,
    `${IMPORT}export default B`,
    `${IMPORT}@B export class C {}`,
    `${IMPORT}class C { m(@B c: string) {} }`,
    `${IMPORT}function f(B) {}\nfunction g(c = B) {}`,
  ])('kept: %s', async (code) => {
    expect(await isErased(code)).toBe(false)
  })

  test('JavaScript keeps what it does not use, and declaration files load nothing', async () => {
    expect(await isErased(IMPORT, {}, 'a.js')).toBe(false)
    expect(await isErased("/** @type {import('./b').B} */\nlet b", {}, 'a.js')).toBe(true)
    expect(await isErased("export * from './b'", {}, 'a.d.ts')).toBe(true)
    expect(await isErased("export * from './c'", { 'c.d.ts': 'export type C = 1' })).toBe(true)
  })

  test.for([
    ['a.vue', '<template><my-button /></template>', false],
    ['a.vue', '<template><p /></template>', true],
    ['a.svelte', '{$MyButton}', false],
  ] as const)('the markup of %s may use a name: %s', async ([file, markup, expected]) => {
    const code = `<script setup lang="ts">import MyButton from './b'</script>\n${markup}`
    expect(await isErased(code, {}, file)).toBe(expected)
  })

  test.for([
    [{ verbatimModuleSyntax: true }, IMPORT, false],
    [{ verbatimModuleSyntax: true }, "import { type B } from './b'", false],
    [{ verbatimModuleSyntax: true }, "import type { B } from './b'", true],
    [{ preserveValueImports: true }, IMPORT, false],
    [{ importsNotUsedAsValues: 'preserve' }, IMPORT, false],
    [{ importsNotUsedAsValues: 'remove' }, IMPORT, true],
    [
      { emitDecoratorMetadata: true },
      `${IMPORT}@D class C { constructor(private b: B) {} }`,
      false,
    ],
    [{ emitDecoratorMetadata: true }, `${IMPORT}class C { m(@D a: 1, b: B) {} }`, false],
    [{ emitDecoratorMetadata: true }, `${IMPORT}class C { @D b: B }`, false],
    [{ emitDecoratorMetadata: true }, `${IMPORT}class C { @D b: Promise<B> }`, true],
    [{ emitDecoratorMetadata: true }, `${IMPORT}@D class C { m(b: B) {} }`, true],
    [{ emitDecoratorMetadata: true }, `${IMPORT}class C { @D m() { let b: B } }`, true],
  ] as const)('a tsconfig that extends %j: %s', async ([options, code, expected]) => {
    const files = {
      'tsconfig.json': '{ "extends": "./base.json" }',
      'base.json': tsconfig(options),
    }
    expect(await isErased(code, files)).toBe(expected)
  })

  test('cached links follow the tsconfig', async () => {
    const root = createFolder({
      'node_modules/.keep': '',
      'a.ts': IMPORT,
      'b.ts': '',
      'tsconfig.json': '{}',
    })
    const read = async () => importsIn(await openIndex(root).refresh(), 'a.ts')[0].isErased

    expect(await read()).toBe(true)
    writeFiles(root, { 'tsconfig.json': tsconfig({ verbatimModuleSyntax: true }) })
    expect(await read()).toBe(false)
  })
})

test('the listing shows what is erased, what is dynamic, and where a package comes from', async () => {
  const graph = await graphOf({
    'a.css': '',
    'a.ts': `import type { A } from '@scope/a/b'
      import 'node:fs/promises'
      import 'virtual:x'
      import './a.css'
      import('path')
      require('top')
      const later = () => require('later')`,
  })
  const origin = (kind: string, ...path: string[]) => ({ origin: { kind, path } })

  expect(
    listed(graph).imports.map(({ erased, dynamic, origin, targets: [target] }) => ({
      erased,
      dynamic,
      origin,
      ...target,
    })),
  ).toEqual([
    { erased: true, ...origin('package', '@scope/a', 'b') },
    origin('standard', 'fs', 'promises'),
    {},
    { file: 'a.css' },
    { dynamic: true, ...origin('standard', 'path') },
    origin('package', 'top'),
    { dynamic: true, ...origin('package', 'later') },
  ])
})

/** Each re-export as the specifiers that lead to it. */
async function behind(code: string, files: Files) {
  const graph = await graphOf({
    'main.ts': code,
    'a.ts': 'export const a = 1',
    'b.ts': 'export const b = 1\nexport default 2',
    ...files,
  })
  const trail = (step: Reexport): string =>
    `${step.previous ? `${trail(step.previous)} ` : ''}${step.site.name}`
  return reexportsBehind(graph, importsIn(graph, 'main.ts')[0]).map(
    (step) =>
      trail(step) +
      (step.isErased ? ' erased' : '') +
      (step.link.status === 'ambiguous' ? '?' : ''),
  )
}

describe('barrels', () => {
  const TAKE = "import { x } from './index'\nx()"

  test.for([
    ["export { a as x } from './a'\nexport { b } from './b'", ['./a']],
    ["export * as x from './a'\nexport * from './b'", ['./a']],
    ["import { a } from './a'\nimport { b } from './b'\nexport { a as x, b }", ['./a']],
    ["export { default as x } from './b'", ['./b']],
    ["export { x } from 'p'\nexport * from 'q'", ['p']],
    ["export * from './a'\nexport * from 'p'", ['p']],
    ["export * from 'p'\nexport * from 'q'", ['p?', 'q?']],
    ["export * from 'p'\nexport const { x } = f()", []],
    ["export type { a as x } from './a'", ['./a erased']],
    ["module.exports = { x: require('./a').a, y: require('./b') }", ['./a']],
    ["const { a } = require('./a')\nexports.x = a\nexports.y = require('./b')", ['./a']],
    ["module.exports = { ...require('p'), y: require('./b') }", ['p']],
    ["module.exports = require('p')", ['p']],
  ] as const)('%s', async ([barrel, expected]) => {
    expect(await behind(TAKE, { 'index.ts': barrel })).toEqual(expected)
  })

  const NESTED = {
    'index.ts': "export * from 'p'\nexport * from './inner'\nexport * from './b'",
    'inner.ts': "export * from './index'\nexport { a } from './a'",
  }

  test.for([
    ["import { a } from './index'\na()", ['./inner', './inner ./a']],
    ["import { a, b } from './index'\nb()", ['./b', './inner erased', './inner ./a erased']],
    ["import * as all from './index'\nall.b()", ['./b']],
    ["const { b } = await import('./index')", ['./b']],
    ["import b from './index'\nb()", []],
    ["import './index'", []],
  ] as const)('only the names taken count, also in a cycle: %s', async ([code, expected]) => {
    expect(await behind(code, NESTED)).toEqual(expected)
  })

  test.for(["import * as all from './index'\nf(all)", "import('./index')"])(
    'a whole module takes every name: %s',
    async (code) => {
      expect(await behind(code, NESTED)).toEqual(
        expect.arrayContaining(['p', './b', './inner ./a']),
      )
    },
  )

  test('a re-export that passes on a value and a type is not erased', async () => {
    const files = { 'index.ts': "export * from './c'", 'c.ts': 'export type T = 1\nexport let v' }
    expect(await behind("import { T, v } from './index'\nv()", files)).toEqual(['./c'])
  })

  test('a name that leads in a circle ends', async () => {
    const files = { 'index.ts': "export { x } from './c'", 'c.ts': "export { x } from './index'" }
    expect(await behind(TAKE, files)).toEqual(['./c', './c ./index'])
  })
})
