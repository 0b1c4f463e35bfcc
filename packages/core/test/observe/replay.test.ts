import fc from 'fast-check'
import { expect, test } from 'vitest'
import { campaign } from '../../../../test/support/properties.ts'
import { type Envelope, Recording, replayTrace, type TraceStep } from '../../src/observe/index.ts'

const EMPTY: Envelope = { reads: [], creates: [], invokes: [], forbids: [], dispatches: [] }
const ENVELOPES = { a: { ...EMPTY, invokes: [{ targets: ['b'], sameReceiver: false }] }, b: EMPTY }
const HEADER = '{"sageTrace":1,"roots":["a"]}'
const [A, B] = ['{"enter":1,"operation":"a"}', '{"enter":2,"operation":"b"}']
const GOOD = [HEADER, A, B, '{"exit":2}', '{"exit":1}']

const findingsOf = (text: string) =>
  replayTrace(text, ENVELOPES).findings.map(({ line, message }) => `${line}: ${message}`)

test.for<[string, string[], RegExp]>([
  ['nothing', [], /^1: this is not the header/],
  ['another format', ['{"traceEvents":[]}'], /^1: this is not the header/],
  ['an array', [`[${GOOD.join()}]`], /^1: this is a JSON array/],
  ['an array on many lines', ['[', GOOD.join(',\n'), ']'], /^1: this is a JSON array/],
  ['a later version', ['{"sageTrace":2}'], /^1: this trace has version 2/],
  ['a version in quotes', ['{"sageTrace":"1"}'], /^1: `sageTrace` must be the number 1/],
  [
    'a deep version',
    [`{"sageTrace":${'['.repeat(1e5)}${']'.repeat(1e5)}}`],
    /^1: `sageTrace` must/,
  ],
  ['no roots', ['{"sageTrace":1}'], /^1: `roots` must be a list/],
  ['no call', [HEADER], /^1: the trace holds no call/],
  ['half a line', [HEADER, A, '{"ent'], /^3: the trace breaks off/],
  ['a lost root', [HEADER.replace('{', '{"events":6,'), ...GOOD.slice(1)], /^5: .* 4 of the 6/],
  ['a log line', [HEADER, 'ready', A], /^2: this line is not JSON/],
  ['two traces', [...GOOD, ...GOOD], /^6: a second trace/],
  ['no event', [HEADER, '[1]'], /^2: this line is no event/],
  ['two events', [HEADER, '{"enter":1,"exit":1}'], /^2: this line is no event/],
  ['no operation', [HEADER, '{"enter":1}'], /^2: an entry has either/],
  ['a wrong type', [HEADER, '{"enter":"1","operation":"a"}'], /^2: `enter` must be a whole/],
  ['a misspelt key', [HEADER, '{"enter":1,"operation":"a","parnet":0}'], /^2: .* `parnet`/],
  ['a repeated number', [HEADER, A, A], /^3: call 1 has been entered before/],
  ['a lost parent', [HEADER, '{"enter":2,"operation":"b","parent":1}'], /^2: the parent/],
  ['a repeated exit', [...GOOD, '{"exit":1}'], /^6: call 1 ends here, but is not open/],
  ['an unknown root', ['{"sageTrace":1,"roots":["a","z"]}', ...GOOD.slice(1)], /^1: the root `z`/],
])('%s is reported at its line', ([, lines, expected]) => {
  expect(findingsOf(lines.join('\n'))).toEqual([expect.stringMatching(expected)])
})

test('no part of a trace passes, and no other order of its lines', () => {
  const text = GOOD.join('\n')
  expect(findingsOf(text)).toEqual([])
  for (let end = 0; end < text.length; end++) expect(findingsOf(text.slice(0, end))).not.toEqual([])

  const orders = fc.shuffledSubarray(GOOD, { minLength: GOOD.length }).map((one) => one.join('\n'))
  fc.assert(
    fc.property(orders, (other) => other === text || findingsOf(other).length > 0),
    campaign(500),
  )
})

test('a byte order mark, CRLF, blank lines, nulls and a writer’s own keys are fine', () => {
  const entry = '{"enter":2,"operation":"b","source":null,"receiver":null,"time":5,"x-parent":7}'
  expect(findingsOf(`\uFEFF${GOOD.with(2, entry).join('\r\n\r\n')}\r\n`)).toEqual([])
})

test('calls that name their parent end in any order, and may outlive it', () => {
  const lines = [
    HEADER,
    '{"enter":1,"operation":"a","parent":null}',
    '{"enter":2,"operation":"a","parent":null}',
    '{"exit":1}',
    '{"enter":3,"operation":"b","parent":1,"cached":true}',
    '{"exit":2}',
    '{"exit":3}',
  ]
  const steps: TraceStep[] = []
  const { findings } = replayTrace(lines.join('\n'), ENVELOPES, {
    onStep: (one) => steps.push(one),
  })

  expect(findings).toEqual([])
  expect(steps.slice(2, 4)).toMatchObject([
    { line: 4, exited: 1 },
    { line: 5, entered: { id: 3, parent: 1, operation: 'b', cached: true } },
  ])
})

test.for([
  ['c', 'remove the call, which is also forbidden'],
  ['b', 'remove the call, which may lead to the forbidden `c`'],
  ['d', expect.stringContaining('or add `invokes')],
])('the help for an undeclared call of %s offers only a clause that could stand', ([id, help]) => {
  const toC = { targets: ['c'], sameReceiver: false }
  const a = { ...EMPTY, forbids: [{ ...toC, declaredBy: 'a' }] }
  const envelopes = { a, b: { ...EMPTY, invokes: [toC] }, c: EMPTY, d: EMPTY }
  const text = GOOD.with(2, `{"enter":2,"operation":"${id}"}`).join('\n')

  expect(replayTrace(text, envelopes).findings[0]).toMatchObject({ code: 'calls.declared', help })
})

test('a very deep trace that breaks off is reported, without recursion', () => {
  const entries = Array.from(
    { length: 20_000 },
    (_, id) => `{"enter":${id},"operation":"b","revalidation":true}`,
  )
  expect(findingsOf([HEADER, ...entries].join('\n')).at(-1)).toBe(
    '20001: the call of `b` never ended',
  )
})

test.for([
  ['is undeclared', EMPTY],
  [
    'is forbidden by every ancestor',
    { ...EMPTY, forbids: [{ targets: ['a'], sameReceiver: false, declaredBy: 'a' }] },
  ],
] as const)('a deep trace in which each call %s lists only the first deep findings', ([, a]) => {
  const ids = Array.from({ length: 20_000 }, (_, id) => id)
  const lines = [
    HEADER,
    ...ids.map((id) => `{"enter":${id},"operation":"a"}`),
    ...ids.map(() => '{"exit":0}'),
    ...ids.toReversed().map((id) => `{"exit":${id}}`),
    '{"enter":20000,"operation":"b"}',
    '{"exit":20000}',
  ]
  const exited: number[] = []
  const onStep = (step: TraceStep) => step.exited !== undefined && exited.push(step.exited)
  const { findings, calls } = replayTrace(lines.join('\n'), { a, b: EMPTY }, { onStep })

  expect(findings.filter(({ path }) => path.length > 256).length).toBeLessThan(300)
  expect(findings.slice(-2)).toMatchObject([
    { severity: 'gap', message: expect.stringContaining('200 findings more than 256 calls deep') },
    { code: 'calls.roots', path: ['b'] },
  ])
  expect(calls).toBe(20_001)
  expect(exited).toEqual([...ids.toReversed(), 20_000])
})

test('a recording keeps a bounded number of findings, and ignores what is no batch', () => {
  const recording = new Recording()
  const findings = Array.from({ length: 250 }, (_, at) => ({
    finding: { code: 'calls.roots', severity: 'error', message: `${at}`, path: [] },
    count: 2,
    calls: [],
  }))
  const batch = { run: 'r', calls: [], ended: [], findings, checkedCalls: 500, droppedFindings: 1 }

  for (const other of [null, 'x', {}, { ...batch, calls: [null] }, { ...batch, findings: [{}] }]) {
    expect(recording.add(other, 'client')).toEqual([])
  }
  expect(recording.add(batch, 'client')).toHaveLength(200)
  expect(recording.current()).toMatchObject({ droppedCalls: 500, droppedFindings: 101 })
  expect(recording.add(batch, 'client')).toEqual([])
  expect(recording.current().findings[0].count).toBe(4)

  // After an edit, one that recurs is new again, and the others make room.
  recording.outdate()
  const later = [findings[0], findings[249]]
  expect(recording.add({ ...batch, findings: later }, 'client')).toHaveLength(2)
  const { findings: kept } = recording.current()
  expect(kept.filter(({ isOutdated }) => !isOutdated)).toMatchObject([{ count: 2 }, { count: 2 }])
  expect(new Set(kept.map(({ id }) => id)).size).toBe(200)
})
