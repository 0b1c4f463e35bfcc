/** Libraries that others wrote, with every function made an operation. */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { buildSync } from 'esbuild'
import { expect, test } from 'vitest'
import { repository } from '../../../../test/support/project.ts'
import { parseScript } from '../../../core/src/source/typescript/index.ts'
import { isFunction, nodesIn } from '../../src/instrument/ast.ts'
import { Edits } from '../../src/instrument/edits.ts'
import { rewriteFunctions } from '../../src/instrument/rewrite.ts'
import { findFunctions, type Role } from '../../src/instrument/functions.ts'
import { createRealm } from './program.ts'

function bundled(name: string) {
  const stdin = { contents: `export * from '${name}'`, resolveDir: repository }
  return buildSync({ stdin, bundle: true, format: 'esm', write: false }).outputFiles[0].text
}

/** An anonymous function can carry no annotation, so this gives the roles directly. */
function withEveryFunction(code: string) {
  const parsed = parseScript('library.mjs', code)
  if (!('program' in parsed)) throw new Error(parsed.message)
  const role: Role = { kind: 'operation', id: 'L::f', isWrapped: false }
  const functions = [...nodesIn(parsed.program, () => true)].filter(isFunction)

  const edits = new Edits(code)
  const roles = new Map(functions.map(({ start }) => [start, role]))
  rewriteFunctions(findFunctions('library.js', parsed.program, roles), edits, true)
  return `import { hooks as __sage } from 'hooks';${edits.applyTo(code).toString()}`
}

const SOURCE = readFileSync(join(repository, 'packages/unplugin-sage/package.json'), 'utf8')

const USES = {
  'smol-toml': `const text = library.stringify({ manifest: ${SOURCE}, when: new Date(0), list: [{ a: 1.5 }] })
    function failure() {
      try { library.parse(text + 'a = [1,,]') } catch (error) { return error.message }
    }
    export const main = () => [text, library.parse(text), failure()]`,
  zod: `const { z } = library
    export async function main() {
      const order = []
      const name = z.string().refine(async (text) => order.push(text) && (await text) !== 'bad')
      const schema = z.object({ names: z.array(name), n: z.number().transform(async (n) => n + 1) })
      const inputs = [{ names: ['a', 'b'], n: 1 }, { names: ['bad'], n: '' }, ${SOURCE}]
      const results = await Promise.all(inputs.map((one) => schema.safeParseAsync(one).finally(() => order.push(one))))
      return [results.map(({ data, error }) => data ?? error.issues), order]
    }`,
}

test.for(Object.entries(USES))('%s gives the same results', async ([name, use]) => {
  async function resultOf(code: string) {
    const envelope = { reads: [], creates: [], forbids: [], dispatches: [] }
    const invokes = [{ targets: ['L::f'], sameReceiver: false }]
    const { load, runtime } = createRealm('node', { 'L::f': { ...envelope, invokes } })
    load('library', code)
    const { main } = load('main', `import * as library from 'library'\n${use}`)

    let result = ''
    const report = await runtime.observe({ roots: ['L::f'] }, async () => {
      result = JSON.stringify(await main())
    })
    return { result, report }
  }

  const library = bundled(name)
  const [plain, observed] = [await resultOf(library), await resultOf(withEveryFunction(library))]
  expect(observed.result).toBe(plain.result)
  expect(observed.report.trace.length).toBeGreaterThan(500)
  expect(observed.report.violations).toEqual([])
})
