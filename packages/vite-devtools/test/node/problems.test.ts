import { type Diagnostic, SourceText } from '@unplugin-sage/core/diagnostics'
import { resolveModel } from '@unplugin-sage/core/model'
import type { Snapshot } from '@unplugin-sage/core/project'
import { expect, test } from 'vitest'
import { describeProblems } from '../../src/node/channels/problems.ts'

const source = new SourceText(
  'src/main.ts',
  `first()\n${'x'.repeat(9000)} wrong() ${'y'.repeat(9000)}\n`,
)
const start = source.text.indexOf('wrong')
const place = source.place({ start, end: start + 'wrong'.length })
const fault: Diagnostic = { code: 'syntax', severity: 'error', message: 'wrong', ...place }

function describe(diagnostics: Diagnostic[]) {
  const snapshot: Partial<Snapshot> = {
    model: resolveModel([]).model,
    diagnostics,
    excused: [],
    sourceOf: () => source,
  }
  return describeProblems(snapshot as Snapshot, () => true)
}

test('a very long line is cut down to the words around the place', () => {
  const [before, { text, mark }] = describe([fault]).problems[0].frame!.lines

  expect(before).toEqual({ number: 1, text: 'first()' })
  expect(text.slice(mark!.start, mark!.end)).toBe('wrong')
  expect(text).toMatch(/^…x{1,200} wrong\(\) y{1,200}…$/)
})

test('a flood of gaps is counted, and hides no error', () => {
  const gaps = Array.from({ length: 2000 }, (): Diagnostic => ({ ...fault, severity: 'gap' }))
  const { problems, counts } = describe([...gaps, fault])

  expect(counts).toEqual({ error: 1, warning: 0, gap: 2000 })
  expect(problems[0].severity).toBe('error')
  expect(problems).toHaveLength(501)
})

test('a long path keeps its two ends', () => {
  const path = Array.from({ length: 100 }, (_, at) => `step${at}`)

  expect(describe([{ ...fault, path }]).problems[0].path).toEqual([
    ...path.slice(0, 12),
    76,
    ...path.slice(-12),
  ])
})
