import fc from 'fast-check'
import { expect, test } from 'vitest'
import { campaign } from '../../../../../test/support/properties.ts'
import { linkerFor, rust } from './support.ts'

const FILES = ['src/a.rs', 'src/b.rs', 'src/c.rs', 'src/d.rs', 'src/lib.rs']
const FIXED: Record<string, string> = {
  'src/a.rs': 'use crate::*; pub struct A; pub trait T { fn both(&self) {} }',
  'src/b.rs': 'use crate::*; pub struct B { pub a: A } pub fn kept() -> B {}',
  'src/c.rs': 'use crate::*; use crate::b::kept as alias; mod inner { pub fn deep() {} }',
  'src/d.rs': `use crate::*; fn user(a: A, b: B, t: &dyn T) {
    make().go(); a.go(); b.a.both(); t.both(); other().go(); kept().go(); A::new().go(); x.go();
  }`,
  'src/lib.rs': 'mod a; mod b; mod c; mod d; pub use {a::*, b::*, c::*, d::*};',
}
/** Each file has these impls, with whichever members an edit gives them. */
const IMPLS = ['impl A', 'impl B', 'impl T for A']
const FUNCTIONS = [
  '',
  'pub fn make() -> A {}',
  'pub fn make() -> B {}',
  'fn make<X: T>(x: X) -> B { x.both(); alias().go() }',
  'pub fn other() -> A { let named = || make(); named(); }',
  'pub fn other() -> B { fn make() -> A {} make().go(); }',
  'pub fn kept() -> A {}',
  'pub struct Added;',
  'pub fn other() -> A { let step: fn() -> B = kept; step(); make() }',
  'impl Drop for A { fn drop(&mut self) {} }',
]
const METHODS = [
  '',
  'pub fn go(&self) {}',
  'fn go(self) {}',
  'pub fn both(&self) {}',
  'pub fn new() -> Self {}',
]
const SLOTS = 2 + IMPLS.length

function textOf(file: string, slots: number[]) {
  const [first, last, ...members] = slots
  const impls = IMPLS.map((impl, at) => `${impl} { ${METHODS[members[at] % METHODS.length]} }`)
  return [FUNCTIONS[first], FIXED[file], ...impls, FUNCTIONS[last]].join('\n')
}

test('after any edits, a linker answers as a new one does', () => {
  const edit = fc.tuple(fc.nat(FILES.length - 1), fc.nat(SLOTS - 1), fc.nat(FUNCTIONS.length - 1))
  const property = fc.property(fc.array(edit, { minLength: 25, maxLength: 25 }), (edits) => {
    const slots = FILES.map(() => Array.from({ length: SLOTS }, () => 0))
    const extract = (at: number) => rust.extract(FILES[at], textOf(FILES[at], slots[at]))
    let facts = FILES.map((_, at) => extract(at))
    const link = linkerFor(FILES)
    link(facts)

    for (const [file, slot, choice] of edits) {
      slots[file][slot] = choice
      facts = facts.with(file, extract(file))
      expect(facts[file].error).toBeUndefined()
      expect(JSON.stringify(link(facts))).toBe(JSON.stringify(linkerFor(FILES)(facts)))
    }
  })
  fc.assert(property, campaign(40))
})

test('a new function links only the files that call its name', () => {
  const before = FILES.map((file) => rust.extract(file, FIXED[file]))
  const link = linkerFor(FILES)
  const old = link(before)

  const now = link(before.with(1, rust.extract(FILES[1], `${FIXED[FILES[1]]} pub fn make() {}`)))

  expect(FILES.filter((_, at) => now[at] !== old[at])).toEqual(['src/b.rs', 'src/d.rs'])
})
