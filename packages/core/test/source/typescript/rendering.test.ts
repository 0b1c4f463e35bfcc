import { expect, test } from 'vitest'
import { readFile } from '../../../src/source/typescript/index.ts'

const factsOf = (text: string, file = 'a.tsx') => readFile(file, text).facts

function rendering(text: string, file?: string) {
  return factsOf(text, file).symbols.flatMap(({ name, renders }) => (renders ? name : []))
}

test('components and hooks render, and other functions do not', () => {
  const text = `function Page() { return <a /> }
    const Memo = memo(forwardRef(() => <></>))
    const Text = () => 'text'
    const useCart = () => 1
    function row() { return <a /> }
    function GET() {}
    const Styled = styled(() => 1)
    class Old extends React.Component { state = 1; constructor() {} render() {} onClick() {} }
    class Report { constructor() {} render() {} }
    export default function page() { return <a /> }`
  expect(rendering(text).join(' ')).toBe('Page Memo Text useCart state constructor render page')
  expect(rendering('function Queue() {}; function Quiet() { useCart() }', 'a.ts')).toEqual([
    'Quiet',
  ])
  expect(rendering('export default memo(() => <a />)')).toEqual(['default'])
})

test('the setup of a Vue or Svelte component renders', () => {
  expect(rendering('<script setup>function save() {}</script>', 'A.vue')).toEqual(['setup'])
  expect(rendering('<script>let a = 1</script>', 'A.svelte')).toEqual(['setup'])
  const text = `import { defineComponent } from 'vue'
    defineComponent({ setup() {}, mounted() {} })
    const plugin = { setup() {} }`
  expect(rendering(text, 'a.ts')).toEqual(['setup'])
})

test('a variable around a callback renders, unless it stands for that callback', () => {
  const text = `function Page() {
    const theme = useMemo(() => now())
    const save = useCallback(() => called())
    const timer = setTimeout(() => later())
    const kept = keep(() => unknown())
    rows.map(function row() { now() })
    useEffect(() => { const late = useMemo(() => later()) })
  }`
  const { symbols, calls } = factsOf(text)
  const whileRendering = calls
    .filter(({ from, timing, kind }) => symbols[from].renders && !timing && kind === 'call')
    .map(({ name }) => name)

  expect(whileRendering.join(' ')).toBe('useMemo now setTimeout keep map now useEffect')
  expect(calls.find(({ name }) => name === 'called')).not.toHaveProperty('timing')
})

test.for([
  ['a.map(() => it())', undefined],
  ['a.map(it)', undefined],
  ['useState(() => it())', undefined],
  ['(() => it())(); (function () { it() }).call(a)', undefined],
  ['new Promise(() => it())', undefined],
  ['<A b={it()}>{() => it()}</A>', undefined],
  ['<a onClick={() => it()} onBlur={it} ref={it} />', 'later'],
  ['run({ onDone: it })', 'unknown'],
  ['React.useEffect(() => a.map(() => run(() => it())), [it])', 'later'],
  ['after(it)', 'later'],
  ['useMemo(() => () => it(), [it])', 'later'],
  ['a.then(it); window.setTimeout(() => it.length)', 'later'],
  ['run(it.bind(a)); return () => it()', 'later'],
  ['run(() => a.map(() => it()), { it }, [it])', 'unknown'],
  ['map(it); <A render={() => it()} />', 'unknown'],
])('in %s, the timing is %s', ([code, timing]) => {
  const { calls, reads = [] } = factsOf(
    `import { useEffect as after } from 'react'\nfunction f() { ${code} }`,
  )
  const uses = calls.filter(({ name }) => name === 'it')
  const sites = [...uses, ...reads.filter(({ name }) => name === 'it' || name === 'length')]
  expect(new Set(sites.map((site) => site.timing))).toEqual(new Set([timing]))
})

test('decorators have the names that their packages export', () => {
  const { symbols } = factsOf(`import { Get as Read, Body } from 'nest'
    import * as orm from 'orm'
    import Own from './own'
    @orm.Entity() class A {
      @Own a = 1
      @Read('/') @Read() b(@Body() body) {}
      c() {}
    }`)
  expect(symbols.map(({ decorators }) => decorators)).toEqual([
    ['Entity'],
    ['Own'],
    ['Get', 'Body'],
    undefined,
  ])
})

test('only a call that may read the clock is marked as having no arguments', () => {
  const { calls } = factsOf('new Date(); Date(); new window.Date; new Date(1); list.pop()')
  expect(calls.map((site) => site.withoutArguments === true)).toEqual([
    true,
    true,
    true,
    false,
    false,
  ])
})
