import { describe, expect, test } from 'vitest'
import { compilePattern } from '../../src/query/lookup/pattern.ts'
import { lines, toolsFor } from './support.ts'

const FILES = {
  'src/cart.ts': lines(
    "import { join } from 'node:path'",
    "import { fetchPrice as price } from './index'",
    "import type { Line } from './line'",
    "import './missing'",
    '/** Holds lines. And more. */',
    'export class Cart {',
    '  lines: Line[] = []',
    '  add(',
    '    line: Line,',
    '  ): Line | undefined {',
    '    return price(join("a")) // Line',
    '  }',
    '}',
  ),
  'src/index.ts': "export * from './net/prices'\n",
  'src/line.ts': lines(
    "import type { Cart } from './cart'",
    'export interface Line { cart: Cart }',
    'export type Lines = "Line"',
  ),
  'src/net/prices.ts': lines(
    '/** Asks the server. */',
    'export function fetchPrice(sku: string) {}',
  ),
  'src/broken.ts': 'export function (\n',
  'tools/price.py': 'def price(sku):\n    pass\n',
}

describe('searching', () => {
  test.for([
    ['PRICE', 'fetchPrice', true],
    ['fetch*', 'prefetch', false],
    ['*price', 'fetchPrice', true],
    ['^fetch.*e$', 'fetchPrice', true],
    ['etch.*ric', 'fetchPrice', true],
    ['^price$', 'fetchPrice', false],
    ['add|price', 'fetchPrice', true],
    ['ab*ba', 'aba', false],
    [`${'*a'.repeat(200)}b`, 'a'.repeat(5000), false],
  ] as const)('pattern %#', ([pattern, name, matches]) => {
    expect(compilePattern(pattern)(name)).toBe(matches)
  })

  test('puts the exact name first, and applies each filter', async () => {
    const { text } = await toolsFor(FILES)
    const found = (tool: string, args: object) => text(tool, args).match(/^\S+(?= \()/gm)

    expect(found('search_functions', { pattern: 'price' })).toEqual(['price', 'fetchPrice'])
    expect(found('search_functions', { pattern: 'price', language: 'typescript' })).toEqual([
      'fetchPrice',
    ])
    expect(found('search_functions', { pattern: '*', owner: 'Cart' })).toEqual(['Cart::add'])
    expect(found('search_functions', { pattern: '*', path: 'src/net' })).toEqual(['fetchPrice'])
    expect(found('search_structs', { pattern: 'line', kind: 'interface' })).toEqual(['Line'])
    expect(text('search_functions', { pattern: '*', limit: 1 })).toMatch(/… and 2 more$/)
    expect(text('search_structs', { pattern: 'Card' })).toBe(
      'Nothing matches; did you mean `Cart`?',
    )
  })
})

describe('outlines', () => {
  test('of a file', async () => {
    const { text } = await toolsFor(FILES)
    expect(text('analyze_file', { file: 'cart.ts' })).toMatchInlineSnapshot(`
      "src/cart.ts (typescript, 13 lines)
      imports: 2 resolved, 1 external, 1 unresolved
      calls: 1 resolved, 1 external
      symbols: 3
        6-13 export class Cart
          7 lines: Line[] = []
          8-12 add(line: Line): Line | undefined"
    `)
    expect(text('analyze_file', { file: 'broken.ts' })).toContain('It does not parse, at line')
  })

  test('of the tree, which closes folders to stay within its limit', async () => {
    const { text } = await toolsFor(FILES)
    expect(text('get_repository_tree')).toMatchInlineSnapshot(`
      "6 source files
      src/
        broken.ts (1 line, does not parse)
        cart.ts (13 lines) Cart
        index.ts (1 line)
        line.ts (3 lines) Line, Lines
      src/net/
        prices.ts (2 lines) fetchPrice()
      tools/
        price.py (2 lines) price()"
    `)
    expect(text('get_repository_tree', { limit: 3 })).toMatchInlineSnapshot(`
      "6 source files
      ./
        src/ (5 files, 20 lines)
        tools/ (1 file, 2 lines)"
    `)
  })

  test('of the tree open a lone folder, however much it holds', async () => {
    const { text } = await toolsFor({ 'src/a.ts': '', 'src/b.ts': '' })
    expect(text('get_repository_tree', { limit: 1 })).toBe(
      '2 source files\nsrc/\n  a.ts (0 lines)\n… and 1 more',
    )
  })

  test('show no control character of the source', async () => {
    const { text } = await toolsFor({ 'a.ts': 'function a(b = "\u001b[2J") {}' })
    expect(text('analyze_file', { file: 'a.ts' })).toContain('"\ufffd[2J"')
  })
})

describe('imports', () => {
  test('of a file, raw and resolved', async () => {
    expect((await toolsFor(FILES)).text('get_dependencies', { file: 'src/cart.ts' }))
      .toMatchInlineSnapshot(`
      "src/cart.ts: 4 imports
        1 node:path [external]: join
        2 ./index → src/index.ts: fetchPrice
        3 ./line → src/line.ts [types]: Line
        4 ./missing [unresolved]"
    `)
  })

  test('lead back to a file, directly and through others', async () => {
    const { text } = await toolsFor(FILES)
    expect(text('find_importers', { file: 'prices.ts' })).toContain('1 resolved')
    expect(text('find_importers', { file: 'prices.ts', transitive: true })).toMatchInlineSnapshot(`
      "importers of src/net/prices.ts: 3 resolved, 0 via ambiguous
        src/index.ts:1
        src/cart.ts:2 → src/index.ts (depth 2)
        src/line.ts:1 → src/cart.ts (depth 3)"
    `)
  })

  test('form cycles, with or without those of types', async () => {
    const { text } = await toolsFor(FILES)
    expect(text('get_dependency_graph')).toContain(
      '2 files: src/cart.ts → src/line.ts → src/cart.ts',
    )
    expect(text('get_dependency_graph', { types: false })).toContain('cycles: none')
    expect(text('get_dependency_graph', { path: 'src/net' })).toBe(
      '1 file\ncycles: none\nimports: none',
    )
  })
})

describe('names', () => {
  test('are seen from one file, through aliases and re-exports', async () => {
    const { text } = await toolsFor(FILES)
    const seen = (symbol: string, file: string) => text('find_definition', { symbol, file })

    expect(seen('price', 'cart.ts')).toMatch(
      /^line 11: resolved\n {2}fetchPrice \(function\) src\/net\/prices\.ts:2/,
    )
    expect(seen('price', 'price.py')).toContain('price (function) tools/price.py:1')
    expect(seen('join', 'cart.ts')).toMatch(/^line 11: external/)
    expect(seen('fetchPrice', 'line.ts')).toMatch(/^ambiguous/)
  })

  test('have tagged references', async () => {
    const { text } = await toolsFor(FILES)
    expect(text('find_references', { symbol: 'fetchPrice' })).toMatchInlineSnapshot(`
      "fetchPrice (function) src/net/prices.ts:2
        references: 2 resolved, 0 via ambiguous
          src/cart.ts
            2 import: import { fetchPrice as price } from './index'
            11 in Cart::add: return price(join("a")) // Line"
    `)
  })

  test('of types are found where they stand as types, and nowhere else', async () => {
    const { text } = await toolsFor(FILES)
    expect(text('find_type_usages', { symbol: 'Line' })).toMatchInlineSnapshot(`
      "Line (interface) src/line.ts:2
        uses: 3 resolved, 0 via ambiguous
          src/cart.ts
            7 in Cart::lines [field]: lines: Line[] = []
            9 in Cart::add [param]: line: Line,
            10 in Cart::add [return]: ): Line | undefined {"
    `)
    expect(text('find_type_usages', { symbol: 'Line', role: 'field' })).toContain(
      'uses: 1 resolved',
    )
  })
})

test('bad arguments are told what is expected, and unknown names the nearest', async () => {
  const { refusal } = await toolsFor(FILES)
  const refusals = [
    refusal('find_caller', {}),
    refusal('find_callers', []),
    refusal('find_callers', {}),
    refusal('find_callers', { symbl: 'add' }),
    refusal('find_callers', JSON.parse('{ "__proto__": 1 }')),
    refusal('find_callers', { symbol: 7 }),
    refusal('find_callers', { symbol: 'add', limit: 0 }),
    refusal('find_callers', { symbol: 'fetchPrise' }),
    refusal('find_callers', { symbol: 'Line::add' }),
    refusal('find_callers', { symbol: 'constructor' }),
    refusal('find_callers', { symbol: 'add', file: 'line.ts' }),
    refusal('find_callers', { symbol: 'cart.ts:1' }),
    refusal('find_type_usages', { symbol: 'add' }),
    refusal('search_structs', { pattern: 'a', language: 'go' }),
    refusal('analyze_file', { file: 'src/crat.ts' }),
    refusal('get_repository_tree', { path: 'tool' }),
  ]
  expect(refusals.join('\n')).toMatchInlineSnapshot(`
    "there is no tool \`find_caller\`; did you mean \`find_callers\`?
    the arguments of \`find_callers\` must be a JSON object; it takes \`symbol\`, \`file\` and \`limit\`
    \`find_callers\` needs the argument \`symbol\`; \`symbol\`: \`name\`, \`Owner::name\`, \`FILE:LINE\`, or the id of an anchored unit of the model.
    \`find_callers\` has no argument \`symbl\`; did you mean \`symbol\`?
    \`find_callers\` has no argument \`__proto__\`; it takes \`symbol\`, \`file\` and \`limit\`
    \`symbol\` must be text of 1 to 2000 characters, not 7; \`symbol\`: \`name\`, \`Owner::name\`, \`FILE:LINE\`, or the id of an anchored unit of the model.
    \`limit\` must be a whole number from 1 to 10000, not 0; \`limit\`: The most entries of each list. Totals are always whole.
    there is no function or type \`fetchPrise\`; did you mean \`fetchPrice\`?
    there is no function or type \`Line::add\`; did you mean \`Cart::add\`?
    there is no function or type \`constructor\`; \`search_functions\` and \`search_structs\` take a part of a name
    \`add\` is not defined in \`line.ts\`; did you mean \`src/cart.ts:8\`?
    there is no function or type at \`cart.ts:1\`; \`analyze_file\` lists the file's symbols with their lines
    \`add\` is no type: its kind is method; \`search_functions\` and \`search_structs\` take a part of a name
    \`language\` must be \`typescript\`, \`rust\` or \`python\`, not "go"; \`language\`: Only this language; \`typescript\` includes JavaScript.
    there is no source file \`src/crat.ts\` in the index; did you mean \`src/cart.ts\`?
    there is no indexed source in \`tool\`; did you mean \`tools\`?"
  `)
})
