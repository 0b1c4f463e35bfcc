/** Each limit of `docs/limits.md` on models, rules and traces, from both sides, under a cap on memory. */
import { existsSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { CODE, MODEL, RULES, TRACED } from '../../../../test/support/evidence.ts'
import { classOf, method } from '../../../../test/support/models.ts'
import { createFolder, type Files, run, sageBin } from '../../../../test/support/project.ts'

const MIB = 2 ** 20

const times = (count: number, make: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => make(at)).join('')

async function capped(root: string, ...args: string[]) {
  const command = ['--max-old-space-size=768', sageBin, ...args]
  const { status, stdout, stderr } = await run(process.execPath, command, root)
  return { status, output: stdout + stderr }
}

const check = (files: Files) => capped(createFolder({ ...MODEL, ...files }), 'check')
const ends = (status: number, words: string) => ({ status, output: expect.stringContaining(words) })
const PASSED = ends(0, 'Passed')

const manifest = (declarations: string, name = 'app') => ({
  [`architecture/${name}/crate.sage`]: `crate ${name} { """""" }\n${declarations}`,
})

function paddedCrate(bytes: number, name = 'app') {
  const [[file, text]] = Object.entries(manifest('//', name))
  return { [file]: Buffer.alloc(bytes, ' ').fill(text, 0, text.length) }
}

describe('a model', () => {
  test('has files of 16 MiB, and 128 MiB in all', async () => {
    const names = ['app', 'b', 'c', 'd', 'e', 'f', 'g', 'h']
    const full: Files = Object.assign({}, ...names.map((name) => paddedCrate(16 * MIB, name)))

    expect(await check(full)).toEqual(PASSED)
    expect(await check({ ...full, ...manifest('', 'i') })).toEqual(ends(1, '128 MiB together'))
    expect(await check(paddedCrate(16 * MIB + 1))).toEqual(ends(1, 'larger than 16 MiB'))
  })

  test('has 4,000,000 names in a file', async () => {
    const withNames = (count: number) => manifest(`struct S { a: crate${'::a'.repeat(count - 3)} }`)

    expect(await check(withNames(4_000_000))).toEqual(ends(1, 'there is no type'))
    expect(await check(withNames(4_000_001))).toEqual(ends(1, 'more than 4,000,000 names'))
  })

  test('nests types 256 deep', async () => {
    const nested = (depth: number) =>
      manifest(`struct S { a: ${'Vec<'.repeat(depth)}S${'>'.repeat(depth)} }`)

    expect(await check(nested(256))).toEqual(PASSED)
    expect(await check(nested(1_000_000))).toEqual(ends(1, 'more than 256 deep'))
  })

  test('lists 100,000 faults', async () => {
    const unknown = (count: number) => manifest(`struct S { a: (${'X,'.repeat(count)}) }`)

    expect(await check(unknown(100_000))).toEqual(ends(1, 'Failed with 100,000 errors'))
    expect(await check(unknown(300_000))).toEqual(ends(1, 'Failed with 100,001 errors'))
  })
})

describe('written rules', () => {
  const RULE = '{anchor}`a` Text.\n\n'
  const REFERENCE = '{spec}`cart.a` '
  const document = (text: string) => ({ [RULES]: RULE + text })

  test.for<[string, number, (size: number) => Files, number]>([
    ['larger than 4 MiB', 4 * MIB, (size) => document('x'.repeat(size - RULE.length)), 2],
    [
      'longer than 4,194,304',
      4 * MIB,
      (size) => manifest(`type T """${RULE.padEnd(size, 'x')}""";`),
      1,
    ],
    ['more than 200,000 blocks', 200_000, (count) => document('***\n'.repeat(count - 1)), 1],
    ['deeper than 32 lists', 32, (depth) => document('- '.repeat(depth) + REFERENCE), 1],
    ['or 64 quotes', 64, (depth) => document('>'.repeat(depth) + REFERENCE), 1],
  ])('are refused with “%s”', async ([words, limit, make, status]) => {
    expect(await check(make(limit))).toEqual(PASSED)
    expect(await check(make(limit + 1))).toEqual(ends(status, words))
  })

  test('have paragraphs of 100,000 characters', async () => {
    const paragraph = (size: number) => document(REFERENCE.padEnd(size, '*a![<b'))

    expect(await check(paragraph(100_000))).toEqual(PASSED)
    expect(await check(paragraph(100_010))).toEqual(ends(1, 'longer than 100,000 characters'))
  })

  test('have 2,000 entries in a file, however they nest', async () => {
    const regions = (count: number) => ({
      ...TRACED,
      [CODE]: '// {anchor}`cart.total` <<\n'.repeat(count) + 'run()\n// >>\n'.repeat(count),
    })

    expect(await check(regions(2000))).toEqual(PASSED)
    expect(await check(regions(2001))).toEqual(ends(1, 'more than 2,000 entries'))
  })
})

describe('a review', () => {
  const REVIEWED = { ...TRACED, 'sage.config.json': '{ "reviews": true }' }

  test('has a report of 1 MiB, and files of 16 MiB', async () => {
    const root = createFolder({
      ...REVIEWED,
      full: '\u0001'.repeat(MIB),
      over: 'x'.repeat(MIB + 1),
    })
    const record = (file: string) =>
      capped(root, 'review', 'record', 'cart.total', file, '--reviewer', 'r')
    await capped(root, 'review', 'start', 'cart.total')

    expect(await record('over')).toEqual(ends(2, 'larger than 1 MiB'))
    await record('full')
    expect(await capped(root, 'check')).toEqual(PASSED)

    truncateSync(join(root, 'validations/cart.total/001/subject.json'), 16 * MIB + 1)
    expect(await capped(root, 'check')).toEqual(ends(1, 'larger than 16 MiB'))
  })

  test('is not started if it could not be read again', async () => {
    const code = `${'// {anchor}`cart.total`\n'.repeat(5)}run('${'x'.repeat(3.5 * MIB)}')`
    const root = createFolder({ ...REVIEWED, [CODE]: code })

    expect(await capped(root, 'review', 'start', 'cart.total')).toEqual(ends(2, '16 MiB'))
    expect(existsSync(join(root, 'validations'))).toBe(false)
  })
})

describe('a trace', () => {
  const APP = manifest(classOf('A', method('f', 'invokes crate::A::f()'), method('g')))
  const HEADER = '{"sageTrace":1,"roots":["app::A::f"]}\n'
  const enter = (id: number, name = 'f') => `{"enter":${id},"operation":"app::A::${name}"}\n`
  const call = (id: number, name = 'f') => `${enter(id, name)}{"exit":${id}}\n`
  const replay = (trace: string | Buffer) =>
    capped(createFolder({ ...APP, trace }), 'replay', 'trace')

  test('has 256 MiB', async () => {
    const start = HEADER + call(0)
    const root = createFolder({
      ...APP,
      trace: Buffer.alloc(256 * MIB, ' ').fill(start, 0, start.length),
    })
    expect(await capped(root, 'replay', 'trace')).toEqual(PASSED)

    truncateSync(join(root, 'trace'), 256 * MIB + 1)
    expect(await capped(root, 'replay', 'trace')).toEqual(ends(2, 'larger than 256 MiB'))
  })

  test('has 5,000,000 lines', async () => {
    const withLines = (count: number) => HEADER + '\n'.repeat(count - 3) + call(0)

    expect(await replay(withLines(5_000_000))).toEqual(PASSED)
    expect(await replay(withLines(5_000_001))).toEqual(ends(1, 'more than 5,000,000 lines'))
  })

  test('has lines of 16,777,216 characters', async () => {
    const withLine = (size: number) => `${HEADER}${enter(0)}${'{"exit":0'.padEnd(size - 1)}}`

    expect(await replay(withLine(2 ** 24))).toEqual(PASSED)
    expect(await replay(withLine(2 ** 24 + 1))).toEqual(ends(1, 'longer than 16,777,216'))
  })

  test('lists 10,000 findings of a kind', async () => {
    const strays = (count: number) => HEADER + times(count, (id) => call(id, 'g'))

    expect(await replay(strays(10_000))).toEqual(ends(1, 'Failed with 10,000 errors.'))
    expect(await replay(strays(50_000))).toEqual(ends(1, 'after 10,000 errors of `calls.roots`'))
  })

  test('may break off half a million calls deep', async () => {
    expect(await replay(HEADER + times(500_000, (id) => enter(id)))).toEqual(ends(1, 'never ended'))
  })
})
