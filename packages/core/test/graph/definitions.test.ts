import { expect, test } from 'vitest'
import { graphOf } from '../../../../test/support/graph-cases.ts'
import { allDefinitions, idOf } from '../../src/graph/index.ts'

const FILES = {
  'a.ts':
    'class Cart { get n() { return 1 } set n(n) {} total() { function sum() {} } }\nfunction sum() {}',
  'b.rs': 'struct A; struct B;\nimpl A { fn new() {} }\nimpl B { fn new() {} }',
}

const idsIn = async (files: Record<string, string>) =>
  allDefinitions(await graphOf(files)).map(idOf)

test('each definition has an id of its own', async () => {
  expect(await idsIn(FILES)).toEqual([
    'a.ts#Cart',
    'a.ts#Cart::n',
    'a.ts#Cart::n~2',
    'a.ts#Cart::total',
    'a.ts#Cart::total::sum',
    'a.ts#sum',
    'b.rs#A',
    'b.rs#B',
    'b.rs#A::new',
    'b.rs#B::new',
  ])
})

test('ids outlast code that is added before them', async () => {
  const edited = await idsIn({
    'a.ts': `class Other { total() {} }\n\n${FILES['a.ts']}`,
    'b.rs': `struct C;\nimpl C { fn new() {} }\n${FILES['b.rs']}`,
  })

  expect(edited.filter((id) => !/#(?:Other|C)\b/.test(id))).toEqual(await idsIn(FILES))
})
