import { UsageError } from '@unplugin-sage/core/diagnostics'
import { schemaOf, TOOLS } from '@unplugin-sage/core/query'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { SHOP } from '../../../../test/support/models.ts'
import { createFolder } from '../../../../test/support/project.ts'
import { campaign } from '../../../../test/support/properties.ts'
import { parseArguments } from '../../src/cli/commands/query/arguments.ts'
import { ToolSession } from '../../src/mcp/session.ts'
import { BOUNDED, SOURCE } from './support.ts'

const { seed, numRuns } = campaign(200)

const NAMES = [
  'Db',
  'load',
  'Cart::total',
  'shop::ui::View::draw',
  'src/db.ts',
  'src',
  'src/cart.ts:6',
  'calls.declared',
  'fetch',
  'ky',
  'architecture/shop/ui.sage:5',
]
const ODD = [
  '__proto__',
  'constructor',
  '\0',
  '\ud800',
  '\n',
  'a'.repeat(300),
  '99999999999999999999',
]
const MARKS = '::,:,.,..,/,\\,*,.*,^,$,|,(),`,#,=,{,[,0, '.split(',')

const name = fc.constantFrom(...NAMES)
const text = fc.oneof(
  name,
  fc
    .array(fc.oneof(name, fc.constantFrom(...ODD, ...MARKS)), { maxLength: 5 })
    .map((parts) => parts.join('')),
)

function valueFor(schema: {
  type: string
  enum?: string[]
  minimum?: number
  maximum?: number
}): fc.Arbitrary<unknown> {
  const fitting = {
    string: schema.enum ? fc.constantFrom(...schema.enum) : text,
    integer: fc.constantFrom(schema.minimum, schema.maximum, 2, 6),
    boolean: fc.boolean(),
  }[schema.type]
  return fc.oneof({ weight: 12, arbitrary: fitting as fc.Arbitrary<unknown> }, fc.jsonValue())
}

test.for(TOOLS)('$name answers or refuses, whatever its arguments', async (tool) => {
  const context = await new ToolSession({
    cwd: createFolder({ ...SHOP, ...SOURCE, ...BOUNDED }),
  }).refresh()
  const { properties, required } = schemaOf(tool.parameters)
  const entries = Object.entries(properties)
  const record = fc.record(Object.fromEntries(entries.map(([key, one]) => [key, valueFor(one)])), {
    requiredKeys: [...required],
  })
  const given = fc.oneof(
    { weight: 6, arbitrary: record.map((args) => () => args) },
    fc.jsonValue().map((args) => () => args),
    fc.array(text, { maxLength: 3 }).map((words) => () => parseArguments(tool, words)),
  )
  let answers = 0

  const property = fc.property(given, (args) => {
    try {
      expect(tool.prepare(args())(context).text).not.toMatch(/undefined|NaN|\[object/)
      answers++
    } catch (error) {
      if (!(error instanceof UsageError)) throw error
    }
  })
  fc.assert(property, { seed, numRuns })
  expect(answers).toBeGreaterThan(0)
})

test('a value of any depth is refused', () => {
  const deep = JSON.parse(`${'['.repeat(100_000)}${']'.repeat(100_000)}`)
  expect(() => TOOLS[0].prepare({ query: deep })).toThrow(UsageError)
})
