import { readdirSync, readFileSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { campaign } from '../../../../test/support/properties.ts'
import type { Exploration } from '../../src/query/explore/exploration.ts'
import { lines, toolsFor } from './support.ts'

const FIXTURE = new URL('fixtures/uploads/', import.meta.url)
const UPLOADS = Object.fromEntries(
  readdirSync(FIXTURE).map((file) => [file, readFileSync(new URL(file, FIXTURE), 'utf8')]),
)

/** Each with the closures that it names. */
const QUESTIONS: [string, string[]][] = [
  ['How does sendChunk deal with a damaged chunk?', ['sendChunk']],
  ['retryChunk backoffDelay', ['retryChunk']],
  ['What does pause do to requests in flight?', ['pause']],
  ['How does a file get from enqueue to finishUpload?', ['enqueue', 'finishUpload']],
  ['Which files are refused?', []],
  ['How is bandwidth limited?', []],
  ['How does the panel show progress, and what does measureProgress count?', ['measureProgress']],
  ['How do restoreUploads and the Journal survive a reload?', ['restoreUploads']],
  ['createUploader::emit scheduleNext validateFile', ['emit', 'scheduleNext', 'validateFile']],
]

/** A function of `length` lines that says nothing but its name, and `words` on one line. */
function longFunction(name: string, length: number, words = '', at = length >> 1) {
  const body = Array.from({ length: length - 2 }, (_, line) =>
    line === at && words ? `  // ${words}` : `  state.x${line} = state.y${line} * 31 + ${line}`,
  )
  return lines(`export function ${name}(state) {`, ...body, '}')
}

async function explorerOf(files: Record<string, string>) {
  const tools = await toolsFor(files)
  return (query: string, budget: number) => {
    const text = tools.text('explore', { query, budget })
    const { sources, leftOut } = tools.data<Exploration>('explore', { query, budget })

    /** The share of the symbol's lines that the text holds, numbered and verbatim. */
    function shareOf(file: string, name: string) {
      const { facts } = tools.graph.files.get(file)!
      const { startLine, endLine } = facts.symbols.find((symbol) => symbol.name === name)!
      const section = text.split('## ').find((part) => part.startsWith(`${file}\n`)) ?? ''
      const sent = new Set(section.split('\n'))
      const wanted = files[file].split('\n').slice(startLine - 1, endLine)
      return (
        wanted.filter((line, at) => sent.has(`${startLine + at}\t${line}`)).length / wanted.length
      )
    }
    return { text, sources, leftOut, shareOf }
  }
}

describe('a factory of eleven closures', () => {
  const closures = [...UPLOADS['uploader.ts'].matchAll(/^ {2}(?:async )?function (\w+)/gm)].map(
    ([, name]) => name,
  )

  test('delivers the named closures and most others, in a budget that it fills', async () => {
    const explore = await explorerOf(UPLOADS)
    let delivered = 0

    for (const [question, named] of QUESTIONS) {
      const { text, shareOf } = explore(question, 13_000)
      const whole = closures.filter((name) => shareOf('uploader.ts', name) === 1)
      delivered += whole.length

      expect(whole, question).toEqual(expect.arrayContaining(named))
      expect(text.length, question).toBeLessThanOrEqual(13_000)
      expect(text.length, question).toBeGreaterThanOrEqual(0.9 * 13_000)
    }
    expect(closures).toHaveLength(11)
    expect(delivered / (11 * QUESTIONS.length)).toBeGreaterThanOrEqual(0.8)
  })

  test('chooses among the closures when the factory cannot fit, and keeps them under its head', async () => {
    const explore = await explorerOf(UPLOADS)

    for (const [question, named] of QUESTIONS) {
      const { shareOf } = explore(question, 5000)
      expect(
        named.filter((name) => shareOf('uploader.ts', name) < 1),
        question,
      ).toEqual([])
    }
    const { text, shareOf } = explore('How is bandwidth limited?', 5000)
    expect(shareOf('uploader.ts', 'throttle')).toBe(1)
    expect(shareOf('uploader.ts', 'sendChunk')).toBe(1)
    expect(text).toContain('16\texport function createUploader(')
    expect(text.match(/^## uploader\.ts$/gm)).toHaveLength(1)
  })

  test('shows how the symbols call each other', async () => {
    const { text } = (await explorerOf(UPLOADS))('onDrop sendChunk', 13_000)
    expect(text).toMatch(
      /UploadPanel::onDrop → createUploader::\w+ → createUploader::scheduleNext → createUploader::sendChunk/,
    )
  })

  test('gives the same answer whatever was asked before, and in whatever order files came', async () => {
    const explore = await explorerOf(UPLOADS)
    const fresh = await explorerOf(Object.fromEntries(Object.entries(UPLOADS).reverse()))
    const answers = QUESTIONS.map(([question]) => explore(question, 6000).text)
    expect(fresh(QUESTIONS[6][0], 6000).text).toBe(answers[6])
  })
})

describe('sharing the budget', () => {
  test('a large cluster shrinks by whole members, and is not dropped for a tiny one', async () => {
    const steps = Array.from(
      { length: 20 },
      (_, at) => `settleInvoice${'abcdefghijklmnopqrst'[at].toUpperCase()}`,
    )
    const billing = [
      'export const invoice = () => 1\n',
      longFunction('unrelated', 60),
      ...steps.map((name) => longFunction(name, 14)),
    ].join('\n')
    const { text, shareOf } = (await explorerOf({ 'billing.ts': billing }))(
      'how to settle an invoice',
      5000,
    )
    const shares = steps.map((name) => shareOf('billing.ts', name))

    expect(shares.filter((share) => share === 1).length).toBeGreaterThanOrEqual(7)
    expect(shares.filter((share) => share > 0 && share < 1).length).toBeLessThanOrEqual(1)
    expect(shareOf('billing.ts', 'unrelated')).toBe(0)
    expect(text.length).toBeGreaterThan(4500)
  })

  test('what the best file leaves passes to the next', async () => {
    const explore = await explorerOf({
      'best.ts': 'export function settleInvoice() {}\n',
      'next.ts': ['A', 'B', 'C', 'D', 'E', 'F']
        .map((end) => longFunction(`invoice${end}`, 30))
        .join('\n'),
    })
    const { text, sources } = explore('how does settleInvoice work', 5000)

    expect(sources.map(({ file }) => file)).toEqual(['best.ts', 'next.ts'])
    expect(text.length).toBeGreaterThan(4500)
  })

  test('a member larger than its share is cut to a window of whole lines around the match', async () => {
    const huge = longFunction('reconcile', 900, 'the ledger is rounded here', 600)
    const explore = await explorerOf({
      'huge.ts': huge,
      'small.ts': longFunction('roundLedger', 8),
    })

    for (const query of [
      'where is the ledger rounded?',
      'where does `reconcile` round the ledger?',
    ]) {
      const { text, sources, shareOf } = explore(query, 4000)
      const { clusters } = sources.find(({ file }) => file === 'huge.ts')!
      const window = clusters.at(-1)!

      expect(text).toContain('1\texport function reconcile(state) {\n…\n')
      expect(window.lines).toContain('  // the ledger is rounded here')
      expect(window.lines).toEqual(
        huge
          .split('\n')
          .slice(window.line - 1)
          .slice(0, window.lines.length),
      )
      expect(shareOf('small.ts', 'roundLedger')).toBe(1)
      expect(text).toMatch(/## Left out or cut: 1 related symbol\nhuge\.ts: reconcile 1$/)
    }
  })

  test('headers count at their real length, and the answer says what it left out', async () => {
    const folder = Array.from({ length: 6 }, () => 'a-folder-with-a-very-long-name').join('/')
    const files = Array.from({ length: 60 }, (_, at) => [
      `${folder}/f${at}.ts`,
      'export function ledger() {}\n',
    ])
    const explore = await explorerOf(Object.fromEntries(files))

    for (const budget of [1000, 2345, 7000]) {
      const { text, sources } = explore('ledger', budget)
      expect(text.length).toBeLessThan(budget)
      expect(sources.length).toBeGreaterThan(budget / 400)
      expect(text).toContain(`## Left out or cut: ${60 - sources.length} related symbols`)
    }
  })

  test('no question exceeds any budget, or leaves a tenth of it while there is more', async () => {
    const explore = await explorerOf({
      ...UPLOADS,
      'one-line.js': `function chunkUpload(){return "${'😀é'.repeat(9000)}"}`,
      'crlf.py': `def retry_upload(file):\r\n${'    file.chunk()\r\n'.repeat(300)}`,
    })
    const words = UPLOADS['uploader.ts'].match(/\w{4,}/g)!
    const queries = fc.array(fc.constantFrom(...words), { maxLength: 6 })

    fc.assert(
      fc.property(queries, fc.integer({ min: 1000, max: 14_000 }), (query, budget) => {
        const { length } = explore(`upload ${query.join(' ')}`, budget).text
        expect(length).toBeLessThan(budget)
        expect(length).toBeGreaterThanOrEqual(0.9 * budget)
      }),
      campaign(200),
    )
  })
})

describe('ranking', () => {
  test('tests and generated files come after the code, unless tests are asked for', async () => {
    const code = longFunction('parseLedger', 5)
    const explore = await explorerOf({
      'a.test.ts': code,
      'b.ts': `// @generated\n${code}`,
      'c.ts': code,
    })

    expect(explore('how is a ledger parsed?', 2000).sources[0].file).toBe('c.ts')
    expect(explore('which test parses a ledger?', 2000).sources[0].file).toBe('a.test.ts')
  })

  test('a callee arrives without sharing a word, and a small file arrives whole', async () => {
    const { sources } = (
      await explorerOf({
        'a.ts': lines("import { zap } from './b'", '', 'export function closeLedger() { zap() }'),
        'b.ts': lines('export function zap() {}'),
        'c.ts': lines('export function other() {}'),
      })
    )('closeLedger', 2000)

    expect(sources.map(({ file, clusters }) => [file, clusters[0].lines.length])).toEqual([
      ['a.ts', 3],
      ['b.ts', 1],
    ])
  })

  test('a long docstring gives way to code', async () => {
    const doc = Array.from({ length: 200 }, (_, at) => `    Example number ${at}.`)
    const source = lines(
      'def close_ledger(book):',
      '    """Closes it.',
      ...doc,
      '    """',
      '    return book.seal()',
    )
    const { text } = (await explorerOf({ 'a.py': source }))('close_ledger', 1000)
    expect(text).toContain('204\t    return book.seal()')
  })

  test('so does the doc of an overload', async () => {
    const doc = ['/**', ...Array.from({ length: 200 }, (_, at) => ` * Example ${at}.`), ' */']
    const source = lines(
      '/** Closes one. */',
      'export function closeLedger(book: string): void',
      ...doc,
      'export function closeLedger(book: number): void',
      'export function closeLedger(book) { book.seal() }',
    )
    const { text } = (await explorerOf({ 'a.ts': source }))('closeLedger', 1000)
    expect(text).toContain('2\texport function closeLedger(book: string): void')
    expect(text).toContain('206\texport function closeLedger(book) { book.seal() }')
  })

  test('the steps between two named symbols beat code that only shares their words', async () => {
    const { shareOf } = (
      await explorerOf({
        'a.ts': `export function openLedger() { hop() }\n${longFunction('pad', 60)}function hop() { skip() }\nfunction skip() { sealLedger() }\nfunction sealLedger() {}\n`,
        'b.ts': ['A', 'B', 'C', 'D'].map((end) => longFunction(`sealLedger${end}`, 20)).join(''),
      })
    )('openLedger sealLedger', 1200)
    expect([shareOf('a.ts', 'hop'), shareOf('a.ts', 'skip')]).toEqual([1, 1])
  })

  test('a question that matches nothing gets the nearest names', async () => {
    const { text } = (await explorerOf(UPLOADS))('thorttle', 2000)
    expect(text).toBe('Nothing matches; did you mean `throttle`?')
  })
})
