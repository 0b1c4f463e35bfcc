import { expect, test } from 'vitest'
import { createRealm, envelope, instrumented, may, stacksIn } from './program.ts'

const ENVELOPES = {
  'A::loop': may('A::even', 'A::odd'),
  'A::even': envelope(),
  'A::odd': envelope(),
}

const PROGRAM = `
  /** @sage A::even */ function even() {}
  /** @sage A::odd */ function odd() {}
  /** @sage A::loop */ export function loop(turns) {
    for (let turn = 0; turn < turns; turn++) turn % 2 ? odd() : even()
  }`

test('the trace of a long run has every call, in order', async () => {
  const { load, runtime } = createRealm('node', ENVELOPES)
  const { loop } = load('main', instrumented(PROGRAM))
  const { result, trace } = await runtime.observe({}, () => loop(10_000))

  const callees = Array.from({ length: 10_000 }, (_, turn) => (turn % 2 ? 'odd' : 'even'))
  expect(result).toBe('passed')
  expect(stacksIn(trace)).toEqual(['A::loop', ...callees.map((name) => `A::loop > A::${name}`)])
  expect(trace.slice(-2)).toEqual([{ exit: 10_001 }, { exit: 1 }])
})

test('a call that fails while it is being recorded leaves the later ones whole', async () => {
  let isStackFull = true
  const { load, runtime } = createRealm('node', {
    ...ENVELOPES,
    get 'A::odd'() {
      if (isStackFull) throw new RangeError('Maximum call stack size exceeded')
      return envelope()
    },
  })
  const { loop } = load('main', instrumented(PROGRAM))
  const { trace } = await runtime.observe({}, () => {
    expect(() => loop(2)).toThrow(RangeError)
    isStackFull = false
    loop(2)
  })

  const run = ['A::loop', 'A::loop > A::even']
  expect(stacksIn(trace)).toEqual([...run, ...run, 'A::loop > A::odd'])
})
