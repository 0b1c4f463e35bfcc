import { expect, test } from 'vitest'
import { crateOf } from '../../../../test/support/models.ts'
import { contractsOf } from '../../src/model/index.ts'
import { resolveFiles, resolveRoot } from './support.ts'

const { model, diagnostics } = resolveRoot(`
  context Work { """w""" }
  class Net { """n""" fn a() -> () { """a""" envelope {} } fn b() -> () { """b""" envelope {} } }
  abstract class Top { """t""" input x: u32;
    query f() -> Option<(Net,)> { """top""" envelope { reads self.x; forbid transitive crate::Net::a; } }
    fn g() -> () { """g""" abstract; }
  }
  abstract class Mid extends crate::Top { """m"""
    override query f() -> Option<(Net)> { """mid""" abstract; }
  }
  class Low extends crate::Mid { """l"""
    override query f() -> Option<(Net)> { """low""" envelope {
      forbid transitive crate::Net::b; creates work: crate::Work; invokes self.g(); invokes crate::Mid::g(); reads self.x;
    } }
    override fn g() -> () { """g""" envelope {} }
  }`)
const contracts = contractsOf(model)

test('a contract has resolved targets in clause order, and inherits prohibitions only', () => {
  expect(diagnostics).toEqual([])
  expect(contracts['app::Low::f']).toEqual({
    id: 'app::Low::f',
    kind: 'query',
    abstract: false,
    prose: 'low',
    result: 'Option<(app::Net,)>',
    reads: ['x'],
    creates: [{ binding: 'work', context: 'app::Work' }],
    invokes: [
      { targets: ['app::Low::g'], sameReceiver: true },
      { targets: ['app::Low::g', 'app::Top::g'], sameReceiver: false },
    ],
    forbids: [
      { targets: ['app::Net::b'], sameReceiver: false, declaredBy: 'app::Low::f' },
      { targets: ['app::Net::a'], sameReceiver: false, declaredBy: 'app::Top::f' },
    ],
    dispatches: [],
  })
})

test('only an abstract operation dispatches, and an inherited method has no id', () => {
  expect(contracts['app::Top::f'].dispatches).toEqual([])
  expect(contracts['app::Mid::f']).toMatchObject({ reads: [], dispatches: ['app::Low::f'] })
  expect(contracts['app::Mid::g']).toBeUndefined()
  expect(contracts['toString']).toBeUndefined()
})

test('contracts cannot be changed', () => {
  expect(() => (contracts['app::Low::f'].invokes as unknown[]).pop()).toThrow(TypeError)
})

test.for([
  ['struct S { a: number }', '`u32`'],
  ['struct S { a: string }', '`String`'],
  ['struct S { a: boolean }', '`bool`'],
  ['struct S { a: Array<u32> }', '`Vec`'],
  ['struct Order {} struct S { a: Ordre }', '`Order`'],
  ['struct S { a: Line }', '`crate::cart::Line`'],
  ['struct S { a: cart::Line }', '`crate::cart::Line`'],
  ['struct S { a: $lib::Root }', '`depends $lib;`'],
  [
    'class A { """a""" fn total() -> u32 { """t""" envelope { invokes self.totl(); } } }',
    '`total`',
  ],
])('for %s it suggests %s', ([text, suggestion]) => {
  const files = { ...crateOf('app', { m: text, cart: 'struct Line {}' }), ...crateOf('lib', {}) }

  expect(resolveFiles(files).diagnostics).toMatchObject([
    { help: expect.stringContaining(suggestion) },
  ])
})
