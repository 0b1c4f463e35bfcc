import { expect, test } from 'vitest'
import { factsOf, linked, rust } from './support.ts'

test('symbols have their kind, owner, parent and visibility', () => {
  const { symbols } = factsOf(`
    pub mod m {
      pub struct S { pub a: u8, b: u8 }
      impl<T> S<T> { pub(crate) fn new() {} fn run(&self) { let step = || 1; } }
      pub trait T { fn must(&self); }
      impl T for &S { fn must(&self) {} }
    }
    enum E { V { x: u8 } } union U { x: u8 } type A = u8; pub(self) const C: u8 = 1;
  `)
  const lines = symbols.map((symbol) => {
    const flags = (['exported', 'static', 'hasBody'] as const).filter((flag) => symbol[flag])
    const name = symbol.owner ? `${symbol.owner}::${symbol.name}` : symbol.name
    return [symbol.kind, name, 'in', symbols[symbol.parent]?.name ?? 'file', ...flags].join(' ')
  })

  expect(lines).toEqual([
    'module m in file exported',
    'struct S in m exported',
    'field S::a in S exported',
    'field S::b in S',
    'method S::new in m exported static hasBody',
    'method S::run in m hasBody',
    'function run::step in run hasBody',
    'trait T in m exported',
    'method T::must in T exported',
    'method S::must in m exported hasBody',
    'enum E in file',
    'union U in file',
    'field U::x in U',
    'type alias A in file',
    'variable C in file',
  ])
})

test.for(['\n', '\r\n'])('a declaration has its doc, extent and conditions (%j)', (end) => {
  const text = [
    '#[cfg(unix)]',
    'impl S {',
    '  /// Loads.',
    '  ///',
    '  /// Twice.',
    '  /// @sage crate::m::S::load',
    '  #[cfg(not(test))]',
    '  fn load() {',
    '  }',
    '}',
  ]

  expect(factsOf(text.join(end)).symbols[0]).toMatchObject({
    line: 8,
    column: 6,
    endColumn: 10,
    startLine: 7,
    startColumn: 3,
    endLine: 9,
    doc: 'Loads.\n\nTwice.',
    docLine: 3,
    conditions: ['unix', 'not(test)'],
  })
})

test('columns count UTF-16 units, inside macros too', () => {
  const text = 'fn a() { f("😀é", größe()); assert!(matches!("😀", _ if prüfe()), "{}", g()); }'
  const written = factsOf(text).calls.map((call) => text.slice(call.column - 1, call.endColumn - 1))

  expect(written).toEqual(['f', 'größe', 'prüfe', 'g'])
})

test('calls have their kind and caller', () => {
  const { calls, symbols } = factsOf(`
    const C: u8 = top();
    impl S { fn run(&self) {
      self.a(); self.field.b(); (*self).c(); Self::d(self); Self::e();
      let named = || inner();
      each(|| anonymous(), handler);
      S { x: Id(1) };
    } }
  `)
  const lines = calls.map(
    ({ kind, name, from, onSelf }) =>
      `${symbols[from].name} ${kind} ${onSelf ? 'self.' : ''}${name}`,
  )

  expect(lines).toEqual([
    'C call top',
    'run call self.a',
    'run call b',
    'run call self.c',
    'run call self.d',
    'run call e',
    'named call inner',
    'run call each',
    'run call anonymous',
    'run reference handler',
    'run construct S',
    'run construct Id',
  ])
})

test('a method reads fields, except those that it only assigns', () => {
  const { fieldReads, macroLines } = factsOf(`impl S { fn run(&mut self, other: S) {
    self.written = self.read; self.added += 1; self.outer.inner = 1; other.foreign; self.method();
    println!("{}",
      self.printed);
  } }`)

  expect(fieldReads.map(({ name }) => name)).toEqual(['read', 'added', 'outer', 'printed'])
  expect(macroLines).toEqual([[3, 4]])
})

test('type uses and inheritance', () => {
  const { facts, links } = linked({
    'src/lib.rs': `
      struct A; struct AB; trait Base {} trait Sub: Base + Send {}
      struct S<T> { a: Option<&'static A>, t: T }
      enum E { V(AB) }
      use Sub as Renamed;
      impl Renamed for A { fn f<G>(g: G, all: [crate::A; 2], /* A */) -> impl Iterator<Item = Self> { "A" } }
      impl !Sync for A {}
    `,
  })['src/lib.rs']
  const nameOf = ({ targets, status }: (typeof links.typeUses)[0]) =>
    facts.symbols[targets[0]?.index]?.name ?? status
  const uses = facts.typeUses.map(
    ({ role, name }, at) => `${role} ${name} ${nameOf(links.typeUses[at])}`,
  )
  const inheritance = links.inheritance.map(
    ({ subtype, relation, typeUse }) =>
      `${nameOf(subtype)} ${relation} ${nameOf(links.typeUses[typeUse])}`,
  )

  expect(uses).toEqual([
    'supertype Base Base',
    'supertype Send external',
    'field Option external',
    'field A A',
    'field AB AB',
    'supertype Renamed Sub',
    'param A A',
    'return Iterator external',
    'return Self A',
  ])
  expect(inheritance).toEqual(['Sub extends Base', 'Sub extends external', 'A implements Sub'])
})

test('a call through a trait names the bodiless method, and one by name says so', () => {
  const { facts, links } = linked({
    'src/lib.rs': 'trait T { fn go(&self); } fn run(t: &dyn T) { t.go(); made!().go(); }',
  })['src/lib.rs']
  const [throughTrait, byName] = links.calls

  expect(facts.symbols[throughTrait!.declaration!.index].name).toBe('go')
  expect(throughTrait!.byName).toBeUndefined()
  expect(byName).toMatchObject({ status: 'ambiguous', byName: true })
})

test('an import has the definitions at the end of its re-exports', () => {
  const { facts, links } = linked({
    'src/lib.rs': 'mod a; mod b; pub use a::Config as Settings;',
    'src/a.rs': 'pub struct Config;',
    'src/b.rs': 'use crate::{Settings as S, a::*};',
  })['src/b.rs']

  expect(facts.imports).toMatchObject([
    { name: 'crate::Settings', names: ['Settings'] },
    { name: 'crate::a::*', names: ['*'] },
  ])
  expect(links.imports).toEqual([
    { status: 'resolved', targets: ['src/lib.rs'], symbols: [{ file: 'src/a.rs', index: 0 }] },
    { status: 'resolved', targets: ['src/a.rs'], symbols: [], names: [] },
  ])
})

test('only the files that a library, binary or test reaches count', () => {
  const manifest = `
    [package]
    name = "app"
    autobins = false
    [lib]
    path = "code/root.rs"
    [[bin]]
    name = "listed"
    [[test]]
    name = "moved"
    path = "checks/moved.rs"
  `
  const counted = ['checks/moved.rs', 'code/a.rs', 'src/bin/listed/main.rs', 'tests/found.rs']
  const others = [
    'build.rs',
    'code/orphan.rs',
    'examples/demo.rs',
    'src/bin/other.rs',
    'src/lib.rs',
  ]
  const empty = Object.fromEntries([...counted, ...others].map((file) => [file, '']))
  const files = linked({ ...empty, 'code/root.rs': 'mod a;' }, manifest)

  expect(Object.keys(files).filter((file) => files[file].links.unreachable)).toEqual(others)
})

test('a syntax error gives its place and no other fact', () => {
  const facts = rust.extract('src/lib.rs', 'fn ok() {}\nfn broken( {}\n')

  expect(facts.error).toMatchObject({ line: 2 })
  expect(facts.symbols).toEqual([])
})

test('long chains of calls, operators, branches, re-exports and aliases', () => {
  const LENGTH = 3000
  const each = (line: (at: number) => string) =>
    Array.from({ length: LENGTH }, (_, at) => line(at)).join('\n')
  const { links } = linked({
    'src/lib.rs': `
      ${each((at) => `mod m${at} { pub use crate::m${at + 1}::S; } type A${at} = A${at + 1};`)}
      mod m${LENGTH} { pub struct S; impl S { pub fn go(&self) -> S {} } }
      type A${LENGTH} = m0::S;
      fn run(s: A0) {
        s${each(() => '.go()')};
        0${each(() => '+ s.go()')};
        ${each(() => 'if s.go() {} else')} {}
      }`,
  })['src/lib.rs']

  expect(links.calls.filter((link) => link?.status === 'resolved')).toHaveLength(3 * LENGTH)
})

test('nesting beyond the stack is an error of that file', () => {
  const text = `\nfn a() { ${'['.repeat(20_000)}${']'.repeat(20_000)} }`

  expect(rust.extract('a.rs', text).error).toEqual({
    message: 'The code is nested too deeply',
    line: 2,
    column: 1,
  })
})
