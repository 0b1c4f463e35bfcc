import { findOperation, findUnit, type Module } from '@unplugin-sage/core/model'
import { expect, test } from 'vitest'
import { classOf, crateOf, method } from '../../../../test/support/models.ts'
import {
  callDiagram,
  modelDiagram,
  structureDiagram,
  toMermaid,
} from '../../src/shared/diagram/index.ts'
import { shortLabelsOf } from '../../src/shared/diagram/labels.ts'
import { wordsOf } from '../../src/shared/words.ts'
import { modelOf } from '../support.ts'

const upTo = (count: number) => Array.from({ length: count }, (_, at) => at)
const calling = (...modules: string[]) =>
  classOf(
    'Handler',
    method('handle', ...modules.map((one) => `invokes crate::${one}::Handler::handle()`)),
  )

test('a cut diagram keeps the busiest units, and each says what it lacks', () => {
  const others = (at: number) => upTo(6).map((step) => `a${(at + step + 1) % 60}`)
  const modules = Object.fromEntries(upTo(60).map((at) => [`a${at}`, calling(...others(at), 'z')]))
  const { model } = modelOf(crateOf('app', { ...modules, z: calling() }))
  const { nodes, edges, isCut } = structureDiagram(model, findUnit(model, 'app') as Module, 40)

  const core = nodes.findIndex(({ unit }) => unit.name === 'z')
  expect([isCut, nodes.length]).toEqual([true, 40])
  expect(edges.filter(({ to }) => to === core)).toHaveLength(39)
  for (const [at, { leftOut = 0 }] of nodes.entries()) {
    const drawn = edges.filter(({ from, to }) => from === at || to === at).length
    expect(drawn + leftOut).toBe(at === core ? 60 : 13)
  }
})

test('a cut diagram of calls counts what each drawn operation leaves out', () => {
  const leaves = Object.fromEntries(upTo(9).map((at) => [`b${at}`, calling('deep')]))
  const { model } = modelOf(
    crateOf('app', { top: calling(...Object.keys(leaves)), ...leaves, deep: calling() }),
  )
  const focus = findOperation(model, 'app::top::Handler::handle')!
  const diagram = callDiagram(model, focus, { depth: 2, direction: 'callees', limit: 4 })

  expect(diagram.nodes.map(({ leftOut }) => leftOut)).toEqual([6, 1, 1, 1])
  expect(toMermaid(diagram)).toContain('"top::Handler::handle() +6 not drawn"')
})

test.for([
  ['forbid transitive $db::m::Db::load', '', 'restricts'],
  ['invokes $db::m::Db::load()', '', 'depends'],
  ['forbid transitive $db::m::Db::load', 'input db: $db::m::Db;', 'depends'],
])('a crate with `%s` and `%s` %s', ([clause, field, kind]) => {
  const { model, diagnostics } = modelOf({
    ...crateOf('db', { m: classOf('Db', method('load')) }),
    'architecture/ui/crate.sage': `crate ui { """U.""" depends $db; }\n${classOf('View', field, method('draw', clause))}`,
  })

  expect(diagnostics).toEqual([])
  expect(modelDiagram(model, 10).edges).toMatchObject([{ kind }])
})

test('no two boxes look the same, however long their names', () => {
  const long = 'components_ui_dialog_confirmation_dialog'
  const names = [
    `${long}_view`,
    `${long}_test`,
    `components_a_${long}`,
    `components_b_${long}`,
    'x',
  ]
  const { model } = modelOf(
    crateOf('app', Object.fromEntries(names.map((name) => [name, calling()]))),
  )

  for (const units of [model.operations, model.modules]) {
    const labels = shortLabelsOf(units.map((unit) => ({ unit, role: 'inside' })))
    const texts = labels.map(({ owner, name }) => `${owner} ${name}`)
    expect(new Set(texts).size).toBe(units.length)
    expect(texts.join()).toMatch(/…\w+_view/)
  }
})

test.for([
  'crate::cart::Cart::total',
  'invokes crate::cart::Cart::total();',
  'forbid transitive crate::cart::Cart::total;',
  '`cart::Cart::total()`',
])('the search takes %s', (query) => {
  expect(wordsOf(query)).toEqual(['cart::cart::total'])
})
