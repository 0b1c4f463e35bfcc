/** Each program logs what it does, and must log the same when it is instrumented and observed. */
import { parseSync } from 'oxc-parser'
import { expect, test } from 'vitest'
import { createRealm, instrumented, type Platform, PLATFORMS } from './program.ts'

const OP = '/** @sage A::op */'

const PROGRAMS = {
  'this, arguments, name and length': `
    ${OP} function plain(a, b = a.length, ...c) { return [this, arguments.length, b, c] }
    ${OP} const arrow = (a, { b } = Object({ b: 1 })) => /* c */
      ({ a, b })
    ${OP} const curried = a => b => a + b
    log(plain.call(7, 'abc'), arrow(1), curried(1)(2))
    log([plain, arrow].map(({ name, length }) => [name, length]))`,

  'hoisting, and names that are declared twice': `
    log(early())
    ${OP} function early() {
      const before = [inner(), typeof twice, twice.name, twice()]
      function inner() { return 1 }
      var twice = 3
      function twice() { return 'first' }
      function twice() { return 'second' }
      return before.concat(twice)
    }`,

  'what a component or a hook receives and hands on': `
    const useAny = (...values) => values
    ${OP} function useThing(load, { onEnd, absent } = {}, ...rest) {
      const options = { load }
      log(useAny(load, options.load, { load, other: load, ...options })[2].load === load)
      log(load(1, ...rest), onEnd?.(), absent?.(), new load() instanceof load, load.name)
      ;[load].map((load) => log(load.call(7)))
    }
    ${OP} function Thing(props) {
      useAny()
      log(props.own(), props['own'](), props?.own(), props.absent?.().deep, (props.own)())
      try { props.fail() } catch (error) { log(error.message) }
    }
    useThing(function load(...args) { return typeof this + args }, { onEnd: () => 2 }, 3)
    Thing({ value: 1, own() { return this.value }, fail() { throw new Error('x') } })`,

  'returns and exceptions': `
    ${OP} function f(n){if(n==0)return;if(n==1)return(1),2;if(n==2)return"a"
      if (n == 3) return () => {}
      ;[n].map(log); try { throw new Error('x') } finally { log('finally') }}
    ${OP} function empty(){}
    ${OP} function directive(){'use strict'}
    for (const n of [0, 1, 2, 3, 4]) try { log(f(n)) } catch (error) { log(error.message) }
    log(empty(), directive())`,

  'accessors, constructors and fields': `
    /** @sage BaseContext */
    class Base {
      field = log('base field')
      ${OP} constructor(public a = String(1)) { log(new.target.name) }
      ${OP} get value() { return this.a }
      ${OP} set value(a) { this.a = a }
      ${OP} static make() { return new this() }
    }
    /** @sage DerivedContext */
    class Derived extends Base {
      own = log('own field')
      ${OP} bound = () => this.b
      ${OP} constructor(private readonly b: string = String(2), public c?: number) {
        ${OP} const before = () => 'early'
        super(before())
        log(this.b)
      }
      ${OP} #secret() { return super.value }
      reveal() { return this.#secret() }
    }
    const made = Derived.make()
    made.value += '!'
    log(made, Reflect.ownKeys(made), made.bound(), made.bound.name, made.reveal(), Derived.length)`,

  'a derived constructor’s defaults, and a throw from its base': `
    class Base { constructor(fails) { if (fails) throw new Error('base') } }
    const mixin = (Parent) => class extends Parent {
      ${OP} constructor(fails, list = [log('default')]) { super(fails); log(list, new.target.name) }
    }
    class Twice extends mixin(mixin(Base)) {}
    log(new Twice() instanceof Twice, new (new Proxy(Twice, {}))(), Reflect.ownKeys(mixin(Base)))
    try { new Twice(true) } catch (error) { log(error.message) }`,

  generators: `
    ${OP} function* inner(...rest: number[]) { try { log(yield rest) } finally { log('closed') } return 5 }
    ${OP} function* outer(a, b = log('default'),) {
      log(arguments.length, yield
      )
      yield
      log(yield*inner(1, 2))
      try { yield* [7, 8] } catch (error) { log(error.name) }
      yield* inner()
    }
    const it = outer(1, undefined, 3)
    log(outer.length, inner.length, 'made')
    for (const n of [1, 2, 3, 4]) log(it.next(n))
    log(it.throw(new Error()), it.return(9), it.next())`,

  'await, in every position': `
    const thenable = { then(done) { log('then'); done(4) } }
    class Sub extends Promise {}
    ${OP} async function f() {
      log(await 1, await Promise.resolve(2), await (0, 3), await thenable, await Sub.resolve(5))
      try { await Promise.reject(6) } catch (error) { log(error) } finally { log(await await 7) }
      log({ [await 'key']: \`\${await 8}\` }, (await 2) ** 2, new (await Array)(1))
      return Promise.resolve(9)
    }
    ${OP} const g = async () => thenable
    ${OP} const h = () => f().then(async (n) => await n + 1).then((n) => n + 1)
    await Promise.all([f().then(log), g().then(log), h().then(log)])`,

  'async iteration': `
    ${OP} async function* inner() { try { yield 1; yield Promise.resolve(2) } finally { log(await 'end') } return 3 }
    ${OP} async function* outer() { log(yield* inner()); yield* [Promise.resolve(4)]; return Promise.resolve(5) }
    ${OP} async function f() {
      for await (const n of outer()) log(n)
      a: for await (const n of inner()) { for (const m of [1]) continue a }
      for await (const n of inner()) break
      for await (const n of [1, 2]) break
      try { for await (const n of [Promise.reject(6)]); } catch (error) { log(error) }
      try { for await (const n of 7); } catch (error) { log(error.name) }
      for await (const n of inner()) return n
    }
    log(await f())`,

  'a derived constructor’s destructured parameters': `
    class Base { constructor(...all) { log(all) } }
    class Once extends Base {
      ${OP} constructor([a, , ...b], { c = [log('default')], 'd-e': { f }, ...g }) { super(a, b, c, f, g) }
    }
    class Whole extends Base { ${OP} constructor({ a }) { super(...arguments) } }
    class Repeated extends Base { ${OP} constructor({ a, a: { b } }, { ['c']: c }) { super(a, b, c) } }
    new Once([1, 2, 3].values(), { get 'd-e'() { log('getter'); return { f: 4 } }, h: 5 })
    new Whole({ a: 1, b: 2 })
    new Repeated({ a: { b: 1, c: 2 } }, { c: 3 })`,

  using: `
    const lock = (name) => ({ async [Symbol.asyncDispose ?? Symbol.for('Symbol.asyncDispose')]() { log(name) } })
    const plain = (name) => ({ [Symbol.dispose ?? Symbol.for('Symbol.dispose')]() { log(name) } })
    ${OP} async function f() {
      { await using a = lock('a'), b = plain('b'); using c = plain('c'); log('body')}
      for (await using d of [lock('d')]) log('loop')
      for (using e of [plain('e')]) await log('loop')
      await using last = lock('last')}
    await f()`,

  'a callback that is run as text': `
    ${OP} function f() { return elsewhere(async (list) => (await list).map((n) => n + 1)) }
    const elsewhere = (fn) => (0, eval)(String(fn))([1])
    log(await f())`,
}

/** A chain of promises counts turns beside the program, so a turn more or less shows in the log. */
async function logOf(code: string, platform: Platform, rewrite: (code: string) => string) {
  const { load, runtime } = createRealm(platform)
  const { main } = load(
    'main',
    rewrite(`export async function main(lines) {
      let turn = 0
      const log = (...values) => void lines.push(turn + ' ' + JSON.stringify(values))
      for (let clock = Promise.resolve(), n = 0; n < 300; n++) clock = clock.then(() => turn++)
      ${code}
    }`),
  )
  const lines: string[] = []
  const { trace, gaps } = await runtime.observe({ roots: [] }, () => main(lines))
  return { lines, calls: trace.length - 1, gaps }
}

const cases = PLATFORMS.flatMap((platform) =>
  Object.entries(PROGRAMS).map(([name, code]) => ({ platform, name, code })),
)

test.for(cases)('$name ($platform)', async ({ code, platform }) => {
  const plain = await logOf(code, platform, (text) => text)
  const observed = await logOf(code, platform, instrumented)

  expect(observed.lines).toEqual(plain.lines)
  expect(observed.calls).toBeGreaterThan(0)
  expect(observed.gaps).toEqual([])
  expect(instrumented(code).split('\n')).toHaveLength(code.split('\n').length)
})

test('forms that esbuild cannot compile stay valid', () => {
  const output = instrumented(`${OP} async function* f() {
    yield
    [1].map(log)
    a: b: for await (const n of list) continue a
    c: for (await using lock = open(), other = open(); ; ) continue c
  }`)

  expect(parseSync('a.js', output, { showSemanticErrors: true }).errors).toEqual([])
  expect(output).toContain('suspend());\n    [1]')
})

test('directives, a hashbang and pragmas stay first', () => {
  const body = `${OP} export function f() {}`
  expect(instrumented(`#!/bin/node\n'use client'\n${body}`)).toMatch(/^#!.*\n'use client';import/)
  expect(instrumented(`/** @jsx h */\n${body}`)).toMatch(/^\/\*\* @jsx h \*\/\n.*import/)
})

test('only the script of a component changes', () => {
  const text = `<template><p>é</p></template>\n<script setup lang="ts">\n${OP}\nfunction f() {}\n</script>\n`
  expect(instrumented(text, 'a.vue')).toMatch(
    /^<template>.*\n<script.*\n.*\n;import .*enter\(.*\n<\/script>\n$/,
  )
})

test.for([
  'const props = withDefaults(defineProps<P>(), { list: () => [1].map((n) => n), load: async () => 1 })',
  'const { load = async () => 1 } = defineProps<P>()',
  'defineOptions({ async beforeRouteEnter() {} })',
  'const model = defineModel({ default: () => [1].map((n) => n) })',
])('what Vue moves out of the setup stays as written: %s', (line) => {
  const text = `<script setup lang="ts">\n${OP} function f() {}\n${line}\n</script>`
  expect(instrumented(text, 'a.vue').split('\n')[2]).toBe(line)
})

test.for([
  ['a.vue', '<script setup>', '<script>', 1],
  ['a.vue', '<script>', '<script setup>', 0],
  ['a.svelte', '<script>', '<script module>', 1],
  ['a.svelte', '<script>', '<script context="module">', 1],
  ['a.svelte', '<script module>', '<script>', 0],
] as const)('the hooks are in the module script of %s with %s and %s', ([file, one, two, at]) => {
  const text = `${one}${OP} function f() {}</script>\n${two}${OP} function g() {}</script>`
  const scripts = instrumented(text, file).split('\n')
  expect(scripts.map((script) => script.includes('import'))).toEqual([at === 0, at === 1])
})

test('a function’s text does not depend on its neighbours, as fast refresh compares it', () => {
  const counter = `${OP} function Counter() { useState(() => 0) }`
  const lastLineAfter = (above: string) => instrumented(`${above}\n${counter}`).split('\n')[1]
  expect(lastLineAfter('const extra = () => 1')).toBe(lastLineAfter('const extra = 1'))
})

test('no added branch or idle function counts against coverage', () => {
  const output = instrumented(`function helper() { return [1].map((n) => n) }
    class Derived extends Object { ${OP} constructor() { super() } }`)
  const counted = output.replace(
    /\/\* istanbul ignore next -- @preserve \*\/(?:function \w+\(\) \{\}|\w+\.exit\(\)|[^;]*;)/g,
    '',
  )

  expect(counted.match(/\?|&&|\bif\b|\bfunction\b|=>/g)).toEqual(['function', '=>'])
})

test.for(['', OP])('a server action captures nothing of ours (%s)', async (annotation) => {
  const output = instrumented(`/** @sage Form */ function createForm() {
    ${OP} function render() {
      ${annotation} const action = async () => { 'use server'; return [1].map((n) => n + 1) }
      return action
    }
    return { render }
  }
  export const text = String(createForm().render())`)

  const { load } = createRealm('node')
  const { text } = load('main', output)
  const cutOut = load(
    'cut',
    `const import_hooks = require('hooks'), __sage_home = () => {}
    export const action = ${text}`,
  )
  expect([...(await cutOut.action())]).toEqual([2])
})
