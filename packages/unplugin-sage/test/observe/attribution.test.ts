import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { describe, expect, test } from 'vitest'
import {
  createRealm,
  envelope,
  instrumented,
  may,
  type Platform,
  PLATFORMS,
  stacksIn,
} from './program.ts'

/** Not instrumented, as a library is not. */
const LIBRARY = `
  export const pause = () => new Promise((done) => setTimeout(done, 1))
  export async function later(work) { await pause(); return work() }
  export function forget(work) { setTimeout(work, 0) }
  let jobs = []
  export const batched = (work) => new Promise((done) => {
    if (jobs.push(() => done(work())) === 1) setTimeout(() => jobs.splice(0).map((job) => job()))
  })`

const SIGNALS = readFileSync(createRequire(import.meta.url).resolve('@preact/signals-core'), 'utf8')

/** `op(name)` stands for the annotation of an operation. The program exports `main`. */
async function observed(platform: Platform, code: string, envelopes = {}) {
  const { load, runtime } = createRealm(platform, envelopes)
  load('library', LIBRARY)
  runtime.observeSignals(load('signals', SIGNALS, true))
  const program = `import { batched, forget, later, pause } from 'library'
    import { computed, effect, signal } from 'signals'
    op(x) function x() {}
    op(y) function y() {}
    ${code}`.replace(/op\((\w+)\)/g, '/** @sage A::$1 */')
  const report = await runtime.observe(
    { roots: ['A::a', 'A::b'] },
    load('main', instrumented(program)).main,
  )
  return { ...report, stacks: stacksIn(report.trace).map((stack) => stack.replaceAll('A::', '')) }
}

const BOTH = 'export const main = () => Promise.all([a(), b()])'

describe.for(PLATFORMS)('%s', (platform) => {
  const stacksOf = async (code: string) => (await observed(platform, code)).stacks.sort()

  test.for(
    Object.entries({
      await: 'await pause(); CALL()',
      rejection: 'try { await Promise.reject() } catch { CALL() }',
      'promise callback': 'await pause().then(() => CALL())',
      timer: 'await new Promise((done) => setTimeout(() => done(CALL())))',
      'named closure': 'const go = () => CALL(); await pause().then(go)',
      helper: 'await helper(CALL)',
      'helper of a library': 'await later(() => CALL())',
      'shared queue': 'await batched(() => CALL())',
      'lazy thenable': 'await { then(done) { done(CALL()) } }',
      'returned thenable': 'return { then(done) { done(CALL()) } }',
      'for await': 'for await (const _ of [pause(), pause()]) { CALL(); break }',
      'after for await': 'for await (const _ of [1, 2]) break; CALL()',
      using: `try { using _ = { [Symbol.dispose ?? Symbol.for('Symbol.dispose')]: CALL }
        await Promise.reject() } catch {}`,
      'await using': `await using _ = { [Symbol.asyncDispose ?? Symbol.for('Symbol.asyncDispose')]: CALL }`,
    }),
  )('%s', async ([, body]) => {
    const stacks = await stacksOf(`
      async function helper(work) { await pause(); work() }
      op(a) async function a() { ${body.replace('CALL', 'x')} }
      op(b) async function b() { ${body.replace('CALL', 'y')} }
      ${BOTH}`)
    expect(stacks).toEqual(['a', 'a > x', 'b', 'b > y'])
  })

  test('a callback is called by the operation that runs it', async () => {
    const stacks = await stacksOf(`
      op(b) async function b(work) { work(); await pause(); work() }
      op(a) const a = () => b(() => x())
      export const main = a`)
    expect(stacks).toEqual(['a', 'a > b', 'a > b > x', 'a > b > x'])
  })

  test('where only Node can follow a library, a browser has a gap', async () => {
    const stacks = await stacksOf(`
      op(b) async function b(work) { await later(work) }
      op(a) async function a() { await b(() => x()); await later(y) }
      export const main = a`)
    const rest = platform === 'node' ? ['a > b > x', 'a > y'] : ['? > x', '? > y']
    expect(stacks).toEqual(['a', 'a > b', ...rest].sort())
  })

  test('a timer that outlives its operation is not taken for it', async () => {
    const stacks = await stacksOf(`
      op(a) function a() { forget(x) }
      export const main = () => { a(); return later(pause) }`)
    expect(stacks).toEqual(['? > x', 'a'])
  })

  test('a worker that one operation started does not claim the callbacks of another', async () => {
    const stacks = await stacksOf(`
      const jobs = []
      async function drain() { await pause(); for (const job of jobs) job() }
      const submit = (job) => jobs.push(job) === 1 && drain()
      op(a) async function a() { await submit(() => x()) }
      op(b) async function b() { await submit(() => y()) }
      ${BOTH}`)
    expect(stacks).toEqual(['? > y', 'a', 'a > x', 'b'])
  })

  test('a generator is called by who made it, and is current only while it runs', async () => {
    const stacks = await stacksOf(`
      op(g) function* g(...rest) { x(); yield 1; x() }
      op(a) const a = () => g()
      op(b) function b(steps) { for (const _ of steps) y() }
      export const main = () => b(a())`)
    expect(stacks).toEqual(['a', 'a > g', 'a > g > x', 'a > g > x', 'b', 'b > y'])
  })

  test('a parameter’s default is evaluated by its own operation', async () => {
    const stacks = await stacksOf(`
      op(b) function b(one = x(), two = Math.PI) {}
      op(a) const a = () => b()
      export const main = a`)
    expect(stacks).toEqual(['a', 'a > b', 'a > b', 'a > b > x'])
  })

  test('a constructor makes the calls of its fields and its base, and ends if they throw', async () => {
    const stacks = await stacksOf(`
      class Base { field = x(); op(b) constructor() { throw new Error() } }
      class Derived extends Base { op(a) constructor() { super() } }
      export function main() { try { new Derived() } catch { y() } }`)
    expect(stacks).toEqual(['a', 'a > b', 'a > b', 'a > b > x', 'y'])
  })

  test('a call that was not awaited is a gap', async () => {
    const { gaps } = await observed(
      platform,
      'op(a) const a = async () => await pause()\nexport const main = () => void a()',
    )
    expect(gaps).toContainEqual(expect.objectContaining({ code: 'calls.balanced', path: ['A::a'] }))
  })
})

test.for(
  Object.entries({
    'a byte-order mark': (text: string) => `\uFEFF${text}`,
    CRLF: (text: string) => text.replaceAll('\n', '\r\n'),
    'lone CR': (text: string) => text.replaceAll('\n', '\r'),
    tabs: (text: string) => text.replaceAll('  ', '\t'),
  }),
)('source with %s is observed all the same', async ([, saved]) => {
  const text = `class Other {} // a comment
    /** @sage MadeContext */
    class Made {}
    /** @sage A::a */
    export function a() { return [new Other(), new Made()] }`
  const { load, runtime } = createRealm('node', { 'A::a': envelope() })
  const { trace } = await runtime.observe({}, load('main', instrumented(saved(text))).a)

  expect(trace.slice(1)).toMatchObject([{ enter: 1 }, { create: 'MadeContext' }, { exit: 1 }])
  expect(instrumented(saved(text))).toContain('class Other {}')
})

test('an annotated inline argument is an operation of its own', async () => {
  const { stacks } = await observed(
    'node',
    `const routes = []
    const get = (path, handler) => routes.push(handler)
    function mount() { get('/', op(a) async () => { await pause(); x() }); get('/b', op(b) function () { y() }) }
    export function main() { mount(); return Promise.all(routes.map((route) => route())) }`,
  )
  expect(stacks.sort()).toEqual(['a', 'a > x', 'b', 'b > y'])
})

test('a run with no call does not pass', async () => {
  const report = await observed('node', 'export const main = () => {}', {
    'A::a': envelope(),
    'A::b': envelope(),
  })

  expect(report.result).toBe('incomplete')
  expect(report.assertCallsConform).toThrow(/no annotated function was called\n.*a server/)
})

test.for([
  [undefined, 'incomplete'],
  [['A::a', 'A::b'], 'incomplete'],
  [['A::a'], 'passed'],
] as const)(
  'with the roots %j, a run whose request is served outside it is %s',
  async ([roots, result]) => {
    const { load, runtime } = createRealm('node', { 'A::a': envelope(), 'A::b': envelope() })
    const source =
      '/** @sage A::a */ export function a() {}\n/** @sage A::b */ export function b() {}'
    const { a: seed, b: handle } = load('main', instrumented(source))
    let request!: () => void
    const served = new Promise<void>((resolve) => (request = resolve)).then(handle)

    const report = await runtime.observe({ roots }, () => {
      seed()
      request()
      return served
    })

    expect(report.result).toBe(result)
  },
)

test('without `roots`, any operation may be one, and the trace lists those that were', async () => {
  const { load, runtime } = createRealm('node', { 'A::a': envelope() })
  const { a } = load('main', instrumented('/** @sage A::a */ export function a() {}'))
  const { result, trace } = await runtime.observe({}, a)

  expect([result, trace[0].roots]).toEqual(['passed', ['A::a']])
  await expect(runtime.observe(['A::a'], a)).rejects.toThrow('needs options first')
})

test('a `watch` that is not Vue’s, and a method of a hook’s argument, are charged as ever', async () => {
  const { stacks } = await observed(
    'node',
    `let listener
    function watch(callback) { listener = callback }
    op(a) function a() { watch(() => x()) }
    op(b) function useThing(api) { listener(); api.y() }
    export function main() { a(); useThing({ y }) }`,
  )
  expect(stacks).toEqual(['a', 'b', 'b > x', 'b > y'])
})

test('receivers are objects, or the runs of a factory', async () => {
  const envelopes = {
    'A::a': envelope({ invokes: [{ targets: ['A::b'], sameReceiver: true }] }),
    'A::b': envelope(),
  }
  const { violations, gaps } = await observed(
    'node',
    `class Base { op(b) b() {} }
    class Derived extends Base { op(a) constructor(other) { super(); (other ?? this).b() } }
    function create() {
      op(b) const b = () => {}
      return { op(a) a(other) { other ? other.b() : b() }, b }
    }
    export function main() { new Derived(); create().a(); new Derived(new Base()); create().a(create()) }`,
    envelopes,
  )

  const code = 'envelopes.receiver_calls'
  expect(violations).toMatchObject([
    { code, call: 6 },
    { code, call: 8 },
  ])
  expect(gaps).toEqual([])
})

test('constructing a context is held to `creates`', async () => {
  const creates = [{ binding: 'it', context: 'ChildContext' }]
  const invokes = [{ targets: ['A::new'], sameReceiver: false }]
  const { violations } = await observed(
    'node',
    `/** @sage BaseContext */ class Base { op(new) constructor() {} }
    /** @sage ChildContext */ const Child = class extends Base {}
    /** @sage MadeContext */ const make = () => ({})
    op(a) function a() { new Child(); new Base(); make() }
    export function main() { make(); a() }`,
    { 'A::a': envelope({ creates, invokes }), 'A::b': envelope(), 'A::new': envelope() },
  )

  expect(violations).toMatchObject([
    { code: 'envelopes.creates', path: ['A::a'], message: expect.stringContaining('BaseContext') },
    { code: 'envelopes.creates', path: ['A::a'], message: expect.stringContaining('MadeContext') },
  ])
})

describe('signals', () => {
  const PRODUCTS = `const price = signal(1)
    op(net) const net = computed(() => price.value * 2)
    op(gross) const gross = computed(() => net.value + 1)
    op(a) const a = () => gross.value
    op(b) const b = () => { price.value++ }`

  test('a cached read is a call, and an engine’s own run is a revalidation', async () => {
    const { stacks } = await observed(
      'node',
      `${PRODUCTS}\nexport function main() { a(); a(); b(); a() }`,
    )
    expect(stacks.filter((stack) => stack.includes('>'))).toEqual([
      'a > gross',
      'a > gross > net',
      'a > gross (cached)',
      'a > gross',
      'a > gross > net (again)',
      'a > gross > net (cached)',
    ])
  })

  test('a cached read needs permission, and a revalidation does not', async () => {
    const { violations, gaps, stacks } = await observed(
      'node',
      `${PRODUCTS}
      op(peek) const peek = () => net.peek()
      export function main() {
        op(a) function start() {
          effect(() => gross.value)
          op(watch) const stop = effect(() => price.value)
          peek()
        }
        start(); b()
      }`,
      {
        'A::a': envelope({
          invokes: [{ targets: ['A::gross', 'A::watch', 'A::peek'], sameReceiver: false }],
        }),
        'A::gross': may('A::net'),
        ...Object.fromEntries(
          ['b', 'net', 'peek', 'watch'].map((name) => [`A::${name}`, envelope()]),
        ),
      },
    )

    expect(stacks).toEqual(
      expect.arrayContaining(['b > net (again)', 'b > watch (again)', 'a > gross (cached)']),
    )
    expect(violations).toMatchObject([
      { code: 'calls.declared', path: ['A::a', 'A::peek', 'A::net'] },
    ])
    expect(gaps).toEqual([])
  })
})
