import { expect, test } from 'vitest'
import { NO_SYMBOL } from '../../../src/source/index.ts'
import { readFile } from '../../../src/source/typescript/index.ts'

function read(file: string, text: string) {
  const { symbols, calls, annotations } = readFile(file, text).facts
  const nameOf = (index: number) => (index === NO_SYMBOL ? 'nothing' : symbols[index].name)
  return {
    symbols,
    calls: calls.map(({ from, name }) => `${nameOf(from)} calls ${name}`),
    annotations: annotations.map(
      ({ line, column, text, symbol }) => `${line}:${column} ${text} -> ${nameOf(symbol)}`,
    ),
    returned: symbols
      .filter(({ returned }) => returned)
      .map(({ owner, name }) => `${owner}::${name}`),
  }
}

test.for([
  ['src/Cart.vue', '<script>', '<script setup>'],
  ['src/Cart.svelte', '<script module>', '<script>'],
])('the instance script of %s is one function', ([file, moduleTag, instanceTag]) => {
  const { symbols, calls, annotations } = read(
    file,
    `${moduleTag}once()</script>
<!-- @sage crate::Cart::setup -->
${instanceTag}
/** @sage crate::Cart::pay */
function pay() { charge() }
watch(() => save())
</script>
<!-- @sage crate::Cart::stray -->`,
  )

  expect(symbols).toMatchObject([
    {
      name: 'setup',
      owner: 'Cart',
      componentScript: true,
      startLine: 3,
      startColumn: 1,
      endLine: 6,
    },
    { name: 'pay', parent: 0 },
  ])
  expect(calls).toEqual([
    'nothing calls once',
    'pay calls charge',
    'setup calls watch',
    'setup calls save',
  ])
  expect(annotations).toEqual([
    '2:6 crate::Cart::setup -> setup',
    '4:5 crate::Cart::pay -> pay',
    '8:6 crate::Cart::stray -> nothing',
  ])
})

test.for([
  ['zustand', 'create', 'create()((set) => ({ add() {}, items: [] }))'],
  ['pinia', 'defineStore', "defineStore('a', () => { function add() {} return { add } })"],
  ['pinia', 'defineStore', "defineStore('a', { state: () => ({}), actions: { add() {} } })"],
])('a store of %s is the factory of its actions', ([from, name, call]) => {
  const { symbols, returned } = read(
    'a.ts',
    `import { ${name} } from '${from}'\nconst useA = ${call}`,
  )

  expect(symbols[0]).toMatchObject({ name: 'useA', store: true, factory: true })
  expect(returned).toEqual(['useA::add'])
  expect(symbols.find((symbol) => symbol.name === 'state')?.exported).toBeUndefined()
})

test('a factory does not leave to its callers what a library runs by itself', () => {
  const { returned } = read(
    'a.ts',
    `import { computed } from 'vue'
    function useA() {
      const total = computed(() => sum())
      const query = useQuery({ queryFn: () => load() })
      function clear() {}
      return { total, query, clear }
    }`,
  )
  expect(returned).toEqual(['useA::clear'])
})
