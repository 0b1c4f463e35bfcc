import { expect, test } from 'vitest'
import { factsOf, linked } from './support.ts'

function annotationsOf(text: string) {
  const { annotations, symbols } = factsOf(text)
  return annotations.map(({ kind, text, symbol, conditional }) =>
    [kind, text, 'on', symbols[symbol]?.name ?? 'nothing', ...(conditional ? ['?'] : [])].join(' '),
  )
}

test.for([
  ['#[sage::item(crate::A)] #[derive(Debug)] struct A;', ['item crate::A on A']],
  ['#[ ::sage :: item (\n  crate::A\n) ] struct A;', ['item crate::A on A']],
  ['// @sage crate::a\n#[inline]\nfn a() {}', ['item crate::a on a']],
  ['#[inline]\n/// Doc.\n/// @sage crate::a\nfn a() {}', ['item crate::a on a']],
  ['/** @sage crate::a */ fn a() {}', ['item crate::a on a']],
  ['fn a() {\n  // @sage crate::b\n  let b = || 1;\n}', ['item crate::b on b']],
  ['struct A {\n  // @sage crate::A::b\n  b: u8 }', ['item crate::A::b on b']],
  ['#[sage::item(crate::m)] mod r#abstract {}', ['marker crate::m on abstract']],
  ['// @sage crate::m\nmod m;', ['marker crate::m on m']],
  ['#![sage::item(crate)]\nfn a() {}', ['marker crate on nothing']],
  ['//! @sage crate\nfn a() {}', ['marker crate on nothing']],
  ['// @sage marker crate::A', ['marker crate::A on nothing']],
  ['#[sage::item("crate::A")] struct A;', ['item "crate::A" on A']],
  ['#[sage::item] struct A;', ['item  on A']],
  ['#[sage::itme(crate::A)] struct A;', ['item sage::itme(crate::A) on A']],
  ['#[sage::item(crate::A)] impl A { fn b() {} }', ['item crate::A on nothing']],
  ['enum E { #[sage::item(crate::V)] V }', ['item crate::V on nothing']],
  ['fn a() {} // @sage crate::a\nfn b() {}', ['item crate::a on nothing']],
  ['#[cfg_attr(all(a, b), inline, sage::item(crate::a))] fn a() {}', ['item crate::a on a ?']],
  ['#[cfg_attr(a, doc = ", sage::item(crate::a)")] fn a() {}', []],
  ['const A: &str = "\n// @sage crate::A\n#[sage::item(crate::A)]";', []],
  ['// Ask @sage about it, or me@sage.dev\n// @sage/pkg\nfn a() {}', []],
  ['/// ```\n/// @sage crate::a\n/// ```\nfn a() {}', []],
  ['other! {\n // @sage crate::A\n #[sage::item(crate::A)] struct A; }', []],
  ['fn a() { run!({ #[sage::item(crate::b)] fn b() {} }) }', []],
  ['macro_rules! m { () => {\n // @sage crate::A\n struct A; } }', []],
  [
    `define_kind_symbols! {
      #[sage::item(crate::A)] pub(crate) struct A<'a> { #[sage::item(crate::x)] x: u8 }
      pub enum Data<'a> { .. } {}
      // @sage crate::B
      enum B { One }
    }`,
    ['item crate::A on A', 'item crate::B on B'],
  ],
] as const)('%j', ([text, expected]) => {
  expect(annotationsOf(text)).toEqual(expected)
})

test('entries for tests know their test and their modules', () => {
  const { annotations } = factsOf(`mod tests { mod todo {
    #[sage::test(a.rule)]
    #[tokio::test]
    async fn runs() {}
    // @sage test b.rule
    #[test] #[ignore = "slow"]
    fn ignored() {}
    #[sage::test(c.rule)]
    fn helper() {}
  } }`)

  expect(annotations).toMatchObject([
    { kind: 'test', text: 'a.rule', modules: ['tests', 'todo'] },
    { kind: 'test', text: 'b.rule', modules: ['tests', 'todo'] },
    { kind: 'test', text: 'c.rule' },
  ])
  expect(annotations.map((annotation) => annotation.test)).toEqual([
    { name: 'runs', startLine: 2, endLine: 4, skipped: false },
    { name: 'ignored', startLine: 6, endLine: 7, skipped: true },
    undefined,
  ])
})

test('rule comments know their modules', () => {
  const { ruleComments } = factsOf(
    [
      'mod todo {',
      '// {anchor}`a.b` <<',
      '// >>',
      '}',
      'const A: &str = "// {anchor}`no`";',
      '/// See {spec}`a.b`.',
      'fn a() {}',
    ].join('\n'),
  )

  expect(ruleComments.map(({ line, text, modules }) => [line, text, modules])).toEqual([
    [2, '{anchor}`a.b` <<', ['todo']],
    [3, '>>', ['todo']],
    [6, 'See {spec}`a.b`.', undefined],
  ])
})

test('a path inside cfg_attr is reported with its place', () => {
  const { links } = linked({ 'src/lib.rs': '\n#[cfg_attr(unix, path = "a.rs")]\nmod b;' })[
    'src/lib.rs'
  ]

  expect(links.conditionalPaths).toEqual([{ line: 2, column: 18, endColumn: 31 }])
})
