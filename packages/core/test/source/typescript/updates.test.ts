import fc from 'fast-check'
import { expect, test } from 'vitest'
import { campaign } from '../../../../../test/support/properties.ts'
import { createLinker, readFile } from '../../../src/source/typescript/index.ts'

const FILES = ['0.ts', '1.ts', '2.ts', '3.ts']

/** `@` stands for another file. Together these make cycles, hide names and change hierarchies. */
const LINES = [
  "export * from '@'",
  "export { make } from '@'",
  "export { Base, Store } from '@'",
  'export class Base { put() {} }',
  'export interface Store { put(): void }',
  "import { Base as B } from '@'; export class Base extends B { run() { this.put() } }",
  "import { Store as S } from '@'; class Disk implements S { put() {} }",
  "import { Store as T } from '@'; export const use = (store: T) => store.put()",
  "import * as a from '@'; export function make() { return new a.Base() }",
  "import * as b from '@'; export function make() { return b.make() }",
  "import * as c from '@'; c.make().put()",
  "import * as d from '@'; d.use({ put() {} })",
  "import pkg from 'pkg'; export const make = pkg.create()",
  "export * from 'pkg'",
  "import * as e from '@'; e.make.put(e.shared)",
  'function shared() {}',
  'shared(); anything().put()',
  '// a comment',
  'broken(',
]

const file = fc.constantFrom(...FILES)
const line = fc.tuple(fc.constantFrom(...LINES), file).map(([text, to]) => text.replace('@', to))
const text = fc.array(line, { maxLength: 4 }).map((lines) => lines.join('\n'))

const newLinker = () =>
  createLinker(
    { files: FILES, manifests: new Map() },
    { resolve: (_, to) => (to === 'pkg' ? 'external' : { file: to }), emitOptions: () => ({}) },
  )

test('after any edits, a linker that has seen the past agrees with a new one', () => {
  const property = fc.property(
    fc.array(fc.tuple(file, text), { minLength: 8, maxLength: 24 }),
    (edits) => {
      const facts = new Map(FILES.map((name) => [name, readFile(name, '').facts]))
      const linker = newLinker()

      for (const [name, content] of edits) {
        facts.set(name, readFile(name, content).facts)
        expect(linker([...facts.values()])).toEqual(newLinker()([...facts.values()]))
      }
    },
  )
  fc.assert(property, campaign(200))
})
