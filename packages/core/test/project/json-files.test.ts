/** The settings and the baseline, as people really save them. */
import { truncateSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { SHOP } from '../../../../test/support/models.ts'
import { createFolder, writeFiles } from '../../../../test/support/project.ts'
import { campaign } from '../../../../test/support/properties.ts'
import { Project } from '../../src/project/index.ts'

const ENTRY = {
  code: 'calls.declared',
  subject: 'shop::cart::Cart::total',
  target: 'shop::cart::Cart::total',
  count: 1,
}
const CLEAN = {
  'sage.config.json': JSON.stringify({ rules: { 'correspondence.missing': 'off' } }, null, 2),
  'sage.baseline.json': JSON.stringify({ version: 1, faults: [ENTRY] }, null, 2),
}

/** It passes only if both files are understood. */
const createProject = () =>
  createFolder({
    ...SHOP,
    ...CLEAN,
    'a.ts': '/** @sage crate::cart::Cart::total */ function total() { total() }',
  })

const faultsIn = async (root: string) => (await new Project({ cwd: root }).current()).diagnostics

describe.for([
  ['sage.config.json', 1],
  ['sage.baseline.json', 64],
] as const)('%s', ([file, mostMiB]) => {
  const text = CLEAN[file]

  async function faultsWith(content: string | Uint8Array) {
    const root = createProject()
    writeFiles(root, { [file]: content })
    return faultsIn(root)
  }

  test.for<[string, string | Uint8Array]>([
    ['a byte-order mark', `\uFEFF${text}`],
    ['CRLF and tabs', text.replaceAll('\n', '\r\n').replaceAll('  ', '\t')],
    ['UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['a comment and a trailing comma', `// Why.\n${text.replace(/\n}$/, ',\n}')}`],
    ['as many bytes as it may have', text.padEnd(mostMiB * 2 ** 20)],
  ])('reads the same with %s', async ([, content]) => {
    expect(await faultsWith(content)).toEqual([])
  })

  test.for([
    ['it is empty', '\n', 1],
    ['it has a merge conflict', text.replace('\n', '\n<<<<<<< ours\n'), 2],
    ['colon expected', text.replace(':', ''), 2],
    ['it nests too deeply', '['.repeat(200_000), 1],
  ] as const)('is refused where %s', async ([reason, content, line]) => {
    expect(await faultsWith(content)).toMatchObject([
      { file, line, message: expect.stringContaining(reason) },
    ])
  })

  test('is refused unread past its limit', async () => {
    const root = createProject()
    truncateSync(join(root, file), 8 * 2 ** 30)

    expect(await faultsIn(root)).toMatchObject([
      { message: expect.stringContaining(`larger than ${mostMiB} MiB`) },
    ])
  })

  test('gives diagnostics inside the file, whatever stands in place of a value', async () => {
    const root = createProject()
    const project = new Project({ cwd: root })
    const values = [...text.matchAll(/"[^"]*"|\d+/g)]
    const anything = fc.oneof(fc.json({ maxDepth: 2 }), fc.string(), fc.constant('"__proto__"'))

    const property = fc.asyncProperty(fc.constantFrom(...values), anything, async (old, value) => {
      const edited = text.slice(0, old.index) + value + text.slice(old.index + old[0].length)
      writeFiles(root, { [file]: edited })
      const { diagnostics, sourceOf } = await project.update()

      expect(
        diagnostics.filter((one) => sourceOf(one.file!)?.line(one.line!) === undefined),
      ).toEqual([])
    })
    await fc.assert(property, campaign(150))
  })
})
