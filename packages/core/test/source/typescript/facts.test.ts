import { describe, expect, test } from 'vitest'
import { readFile } from '../../../src/source/typescript/index.ts'

const factsOf = (text: string, file = 'a.tsx') => readFile(file, text).facts

/** Each symbol as `Owner::name kind flags`. */
function outline(text: string, file?: string) {
  const flags = ['exported', 'static', 'hasBody', 'factory', 'wrapsFunction'] as const
  return factsOf(text, file).symbols.map((symbol) =>
    [
      (symbol.owner ? `${symbol.owner}::` : '') + symbol.name,
      symbol.kind,
      ...flags.filter((flag) => symbol[flag]),
    ].join(' '),
  )
}

describe('symbols', () => {
  test('of a class', () => {
    const text = `export abstract class Cart {
      static count = 0
      #items = []
      onChange = () => {}
      save = debounce(() => {})
      constructor(private store: Store, plain: number) {}
      get total() { return 0 }
      set total(value) {}
      protected abstract price(): number
      [Symbol.iterator]() {}
    }`
    expect(outline(text)).toEqual([
      'Cart abstract class exported',
      'Cart::count field exported static',
      'Cart::#items field',
      'Cart::onChange method exported hasBody',
      'Cart::save field exported hasBody wrapsFunction',
      'Cart::constructor constructor exported hasBody',
      'Cart::store field',
      'Cart::total getter exported hasBody',
      'Cart::total setter exported hasBody',
      'Cart::price method',
      'Cart::[Symbol.iterator] method exported hasBody',
    ])
  })

  test('of types and namespaces', () => {
    const text = `interface Store { size: number; put(): void; get: () => void }
      type Point = { x: number }
      enum Color { Red }
      namespace Tools { export function pad() {} }
      export { Store }`
    expect(outline(text)).toEqual([
      'Store interface exported',
      'Store::size field exported',
      'Store::put method exported',
      'Store::get method exported',
      'Point type alias',
      'Point::x field exported',
      'Color enum',
      'Tools namespace',
      'Tools::pad function exported hasBody',
    ])
  })

  test('of a factory, whose plain locals are none', () => {
    const text = `export function createStore() {
      const names = rows.map((row) => row.name)
      function hidden() {}
      const refresh = useCallback(() => {}, [])
      return { refresh, apply() {} }
    }
    function plain() { return { imported } }`
    expect(outline(text)).toEqual([
      'createStore function exported hasBody factory',
      'createStore::hidden function hasBody',
      'createStore::refresh variable exported hasBody wrapsFunction',
      'createStore::apply method exported hasBody',
      'plain function hasBody',
    ])
  })

  test('of CommonJS', () => {
    const text = 'function a() {}\nfunction b() {}\nmodule.exports = { a }\nexports.c = () => {}'
    expect(outline(text, 'a.js')).toEqual([
      'a function exported hasBody',
      'b function hasBody',
      'c function exported hasBody',
    ])
  })

  test('a variable wraps a function only if there is exactly one', () => {
    expect(
      outline('export const a = memo(forwardRef(function A() {})), b = pair(() => 1, () => 2)'),
    ).toEqual(['a variable exported hasBody wrapsFunction', 'b variable exported'])
  })

  test('a declaration spans its decorators and modifiers, and not its doc', () => {
    const [symbol] = factsOf(
      '/** A cart.\n * Two lines. */\n@sealed\nexport class Cart {\n}',
    ).symbols
    expect(symbol).toMatchObject({ line: 4, column: 14, endColumn: 18, doc: 'A cart.\nTwo lines.' })
    expect(symbol).toMatchObject({ startLine: 3, startColumn: 1, endLine: 5, docLine: 1 })
  })

  test('overloads are one symbol, named by the implementation', () => {
    const text =
      '/** Opens. */\nfunction open(): void\nfunction open(a: 1): void\nfunction open() {}'
    expect(factsOf(text).symbols).toMatchObject([{ line: 4, startLine: 2, doc: 'Opens.' }])
  })

  test('each symbol with a body has its node', () => {
    const text = 'const a = memo(() => 1)\nclass B { c() {} }'
    const { functions } = readFile('a.ts', text)
    const found = [...functions].map(([index, node]) => [index, text.slice(node.start, node.end)])
    expect(found).toEqual([
      [0, '() => 1'],
      [2, '() {}'],
    ])
  })
})

describe('calls', () => {
  test('have their kind, caller and receiver', () => {
    const { calls, symbols } = factsOf(`import { tax } from './prices'
      class View extends Base {
        size = measure()
        draw(other: View, rows) {
          this.layout(); super.draw(); other.layout()
          new Work()
          rows.map(tax, () => this.layout())
          const inner = () => <Row onClick={this.layout} />
        }
      }`)
    const listed = calls.map(
      ({ from, kind, name, onSelf }) =>
        `${symbols[from].name} ${kind} ${onSelf ? 'self.' : ''}${name}`,
    )
    expect(listed).toEqual([
      'size call measure',
      'draw call self.layout',
      'draw call self.draw',
      'draw call layout',
      'draw construct Work',
      'draw call map',
      'draw reference tax',
      'draw call self.layout',
      'inner call Row',
      'inner reference self.layout',
    ])
  })

  test('have columns in UTF-16 units, whatever ends the lines', () => {
    expect(factsOf('// größe\r\n"😀"; run()\r\n').calls).toMatchObject([
      { line: 2, column: 7, endColumn: 10 },
    ])
  })

  test('keep their place in a component', () => {
    const text = '<template>\r\n😀</template><script setup>run()</script>'
    expect(factsOf(text, 'A.vue').calls).toMatchObject([{ line: 2, column: 28 }])
  })
})

test('field reads are not writes, calls or reads of another receiver', () => {
  const { fieldReads } = factsOf(`class View {
    #secret = 1
    draw(other) {
      this.written = other.title
      this.layout(this.title, () => this.#secret)
      this.count += 1
      this.items.push(1)
      const { width } = this
      function nested() { return this.lost }
    }
  }`)
  expect(fieldReads.map(({ name }) => name)).toEqual([
    'title',
    '#secret',
    'count',
    'items',
    'width',
  ])
  expect(fieldReads.every(({ from }) => from === 2)).toBe(true)
})

test('type uses stand in signatures, fields and lists of supertypes', () => {
  const { typeUses, symbols } = factsOf(`class Cart<T> extends Base implements shop.Priced {
    items: Item[]
    find<K>(by: (key: K) => Match, all: T): Promise<Item | 'Text'> {
      const local: Local = 1 // Comment
    }
  }`)
  expect(typeUses.map(({ from, role, name }) => `${symbols[from].name} ${role} ${name}`)).toEqual([
    'Cart supertype Base',
    'Cart supertype Priced',
    'items field Item',
    'find param Match',
    'find return Promise',
    'find return Item',
  ])
})

test('imports name what they take', () => {
  const { imports } = factsOf(`import a, { b as c } from './one'
    import type { D } from './two'
    export { type E } from './three'
    export * from './four'
    const { f, g: h } = require('./five')
    const i = await import('./six')
    let j: import('./seven').J
    import(computed)`)
  expect(imports.map(({ name, names, typeOnly }) => [name, names.join(), typeOnly])).toEqual([
    ['./one', 'default,b', undefined],
    ['./two', 'D', true],
    ['./three', 'E', true],
    ['./four', '*', undefined],
    ['./five', 'f,g', undefined],
    ['./six', '*', undefined],
    ['./seven', 'J', true],
    ['computed', '*', undefined],
  ])
  expect(imports[0]).toMatchObject({ line: 1, column: 28, endColumn: 33 })
})

test('a file that does not parse has an error and nothing else', () => {
  const facts = factsOf('/** @sage crate */\nrun()\nconst = 1')
  expect(facts).toMatchObject({ error: { line: 3, column: 7 }, calls: [], annotations: [] })
})

test('facts survive JSON', () => {
  const facts = factsOf(`import { a } from './a'
    export class B<T> extends a { c?: T; d(e = 1, ...f) { return { ...e, g: () => this.c } } }`)
  expect(JSON.parse(JSON.stringify(facts))).toStrictEqual(facts)
})
