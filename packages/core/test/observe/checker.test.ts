import fc from 'fast-check'
import { expect, test } from 'vitest'
import { campaign } from '../../../../test/support/properties.ts'
import {
  Checker,
  type Envelope,
  type Finding,
  type Frame,
  Policy,
  stackOf,
} from '../../src/observe/index.ts'

const IDS = ['a', 'b', 'c', 'd']
const EMPTY: Envelope = { reads: [], creates: [], invokes: [], forbids: [], dispatches: [] }

function checkerOf(envelopes: Record<string, Envelope>) {
  const findings: Finding[] = []
  return {
    findings,
    checker: new Checker(new Policy(envelopes), undefined, (one) => findings.push(one)),
  }
}

const prohibition = fc.record({
  targets: fc.subarray(IDS, { minLength: 1 }),
  sameReceiver: fc.boolean(),
  declaredBy: fc.constant('a'),
})
const call = fc.record({
  operation: fc.constantFrom(...IDS),
  receiver: fc.option(fc.nat(12).map(String), { nil: undefined, freq: 12 }),
  back: fc.nat(2),
})

/** The rule as it is written, by a walk over every ancestor. */
function breachesOf(frame: Frame) {
  return stackOf(frame.parent).flatMap(({ contract, receiver }) => {
    const clauses = contract.envelope.forbids.filter(({ targets }) =>
      targets.includes(frame.contract.id),
    )
    if (clauses.length === 0) return []
    if (clauses.some(({ sameReceiver }) => !sameReceiver)) return `error ${contract.id}`
    if (receiver === undefined || frame.receiver === undefined) return `gap ${contract.id}`
    return receiver === frame.receiver ? `error ${contract.id}` : []
  })
}

test('the shortcuts for prohibitions find what a walk over the stack finds', () => {
  const lists = fc.array(fc.array(prohibition, { maxLength: 2 }), { minLength: 4, maxLength: 4 })
  const property = fc.property(lists, fc.array(call, { size: 'medium' }), (forbids, calls) => {
    const envelopes = IDS.map((id, at) => [id, { ...EMPTY, forbids: forbids[at] }])
    const { checker, findings } = checkerOf(Object.fromEntries(envelopes))
    const frames: Frame[] = []

    for (const { operation, receiver, back } of calls) {
      frames.push(
        checker.enter(frames.length, operation, frames.at(-1 - back), receiver, 'revalidation'),
      )
      const found = findings.splice(0).map((one) => `${one.severity} ${one.prohibition!.operation}`)
      expect(found).toEqual(breachesOf(frames.at(-1)!))
    }
  })
  fc.assert(property, campaign(300))
})

test('an operation that schedules itself keeps a short stack, and the prohibitions above it', () => {
  const forbids = [{ targets: ['c'], sameReceiver: false, declaredBy: 'a' }]
  const { checker, findings } = checkerOf({ a: { ...EMPTY, forbids }, b: EMPTY, c: EMPTY })

  let frame = checker.enter(0, 'a', undefined, undefined, 'request')
  for (let id = 1; id < 10_000; id++) {
    frame.isOpen = false
    frame = checker.enter(id, 'b', frame, undefined, 'revalidation')
  }
  checker.enter(10_000, 'c', frame, undefined, 'revalidation')

  expect(findings).toMatchObject([{ code: 'calls.forbidden', prohibition: { operation: 'a' } }])
  expect(findings[0].path.length).toBeLessThan(300)
})

test('a name that every object has is no operation', () => {
  const { checker, findings } = checkerOf({})
  checker.enter(1, 'constructor', undefined, undefined, 'request')
  expect(findings).toMatchObject([{ code: 'calls.unknown_operation' }])
})
