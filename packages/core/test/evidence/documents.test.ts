import { expect, test } from 'vitest'
import { checkFiles, MODEL, RULES } from '../../../../test/support/evidence.ts'
import type { Files } from '../../../../test/support/project.ts'

async function textsOf(files: Files) {
  const { rules, faults, result } = await checkFiles({ ...MODEL, ...files })
  expect({ faults, result }).toEqual({ faults: [], result: 'skipped' })
  return Object.fromEntries(rules.map(({ name, text }) => [name, text]))
}

test.for(['\n', '\r\n'])(
  'a rule ends at an anchor, a heading, a mark or the end: %j',
  async (end) => {
    const text = [
      '{anchor}`a` One.\n\nMore:\n\n    code\n\n```\n# no heading\n```',
      '{anchor}`b.c`\nTwo.',
      'Heading\n-------\n\nOutside.',
      '- {anchor}`d` Three.',
      '<!-- end anchor -->\n\nOutside.',
      '{anchor}``e`` *Four.*',
    ].join('\n\n')

    expect(await textsOf({ [RULES]: text.replaceAll('\n', end) })).toEqual({
      'cart.a': 'One.\n\nMore:\n\n    code\n\n```\n# no heading\n```',
      'cart.b.c': 'Two.',
      'cart.d': 'Three.',
      'cart.e': '*Four.*',
    })
  },
)

test.for([
  '```\n{anchor}`a` x {spec}`b`\n```',
  '- item\n\n  ~~~\n  {anchor}`a` x\n  ~~~',
  '    {anchor}`a` x',
  '`` {anchor}`a` `` and `{spec}` or `b`',
  '<div>\n{anchor}`a` x\n</div>',
  '<!--\n\n{anchor}`a` x\n\n-->',
  'In <code>{spec}`a`</code> and <i title="{spec}`b`">',
  '\\{anchor}`a` x',
  '{&#xE000;0}`a` x `` {spec}`b` ``',
  '{\uE0000}`a` x `` {spec}`b` ``',
])('a marker is only text in %j', async (text) => {
  expect(await textsOf({ [RULES]: text })).toEqual({})
})

test('every kind of prose can hold a rule, however it is indented', async () => {
  const { rules, faults } = await checkFiles({
    'architecture/app/crate.sage': `crate app { """{anchor}\`a\` Crate.""" module m; }`,
    'architecture/app/m.sage': `module crate::m;
      // {anchor}\`comment\` No prose.
      class C {
        """Intro.

        {anchor}\`b\`
        Two
        lines.

            {anchor}\`code\` Sample.
        """
        fn run() -> u32 { """ {anchor}\`c\` Method.""" envelope {} }
      }
      struct S { """s""" """{anchor}\`d\` Field.""" x: u32 }
      enum E { A """{anchor}\`e\` Variant.""", B { """v""" """{anchor}\`f\` Inner.""" y: u32 } }
      type T """{anchor}\`g\` Opaque.""";`,
  })

  expect(faults).toEqual([])
  expect(rules.map(({ name, unit }) => `${name} ${unit}`)).toEqual([
    'app.crate.a app',
    'app.m.b app::m::C',
    'app.m.c app::m::C::run',
    'app.m.d app::m::S',
    'app.m.e app::m::E',
    'app.m.f app::m::E',
    'app.m.g app::m::T',
  ])
  expect(rules[1]).toMatchObject({
    text: 'Two\nlines.\n\n    {anchor}`code` Sample.',
    place: { line: 6, column: 9, endColumn: 20 },
  })
})

const RULE = '{anchor}`x` Text.'
const IN_PROSE = `crate app { """${RULE}""" }`

test.for<[Files, string[]]>([
  [
    { 'architecture/README.md': RULE, 'architecture/a-b/README.md': RULE, 'docs/c.md': RULE },
    ['a_b.x', 'x'],
  ],
  [
    {
      'sage.config.json': '{ "design": "docs" }',
      'docs/c/d-e.md': RULE,
      'architecture/app/crate.sage': IN_PROSE,
    },
    ['app.crate.x', 'c.d_e.x'],
  ],
  [
    {
      'sage.config.json': '{ "model": "md/design/crates" }',
      'book.toml': '[book]\nsrc = "md"',
      'md/design/crates/app/crate.sage': IN_PROSE,
      'md/design/c.md': RULE,
      'md/outside.md': `${RULE} {spec}\`c.x\``,
    },
    ['c.x', 'crates.app.crate.x'],
  ],
])('names come from the path in the design folder: %#', async ([files, names]) => {
  expect(Object.keys(await textsOf(files))).toEqual(names)
})

test.for([
  ['{anchor}`a` One.\n\n{anchor}`a` Two.', 'evidence.duplicate', '3:1'],
  ['{anchor}`a` One.\n\n🙂 Vec<T> {spec}`cart.b`', 'evidence.dangling', '3:11'],
  ['| h |\n|---|\n| {spec}`b` |', 'evidence.dangling', '3:3'],
  ['Text {anchor}`a` more.', 'evidence.malformed', '1:6'],
  ['# {anchor}`a` Title', 'evidence.malformed', '1:3'],
  ['{anchor}`a`\n\nToo late.', 'evidence.malformed', '1:1'],
  ['{anchor}`a b` Text.', 'evidence.malformed', '1:1'],
  ['{anchor}`../a` Text.', 'evidence.malformed', '1:1'],
])('%j fails with its place', async ([text, code, place]) => {
  const { faults, result } = await checkFiles({ ...MODEL, [RULES]: text })
  expect({ faults, result }).toEqual({ faults: [`${code} ${RULES}:${place}`], result: 'failed' })
})

test('two files can give the same full name, and a path may give none', async () => {
  const { faults, snapshot } = await checkFiles({
    ...MODEL,
    'architecture/a-b.md': RULE,
    'architecture/a_b/README.md': RULE,
    'architecture/my notes.md': RULE,
  })
  expect(faults).toEqual([
    'evidence.duplicate architecture/a_b/README.md:1:1',
    'evidence.malformed architecture/my notes.md:1:1',
  ])
  expect(snapshot.diagnostics[0].related).toMatchObject([{ file: 'architecture/a-b.md' }])
})

test.for<[Files, string]>([
  [{ 'sage.config.json': '{ "design": "gone" }' }, 'project.settings'],
  [{ [RULES]: new Uint8Array(64) }, 'project.unreadable'],
])('documents that cannot be read stop the check: %#', async ([files, code]) => {
  const { snapshot } = await checkFiles({ ...MODEL, ...files })
  expect(snapshot.failures).toMatchObject([{ code }])
})
