import { expect, test } from 'vitest'
import { createFolder } from '../../../../../test/support/project.ts'
import { Project } from '../../../src/project/index.ts'
import { linked } from './support.ts'

const TYPES = `
  use std::{fmt, ops};
  pub struct Guard;
  impl Drop for Guard { fn drop(&mut self) { std::fs::remove_file("lock"); } }
  pub struct Money(u8);
  impl ops::Add for Money { type Output = Money; fn add(self, _: Money) -> Money { self } }
  impl fmt::Display for Money { fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result { Ok(()) } }
  impl From<u8> for Money { fn from(cents: u8) -> Money { Money(cents) } }
  impl serde::Serialize for Money { fn serialize<S>(&self, _: S) {} }
  #[derive(Serialize)] pub struct Bill { total: Money }
  lazy_static! { pub static ref RATES: Vec<u8> = Vec::new(); }
  #[macro_export] macro_rules! pay { (now) => {}; (later $days:expr) => {}; }
`

test.for([
  ['let guard = Guard;', ['drops `Guard`: resolved drop']],
  [
    'let guard = Guard; if early() { return } std::mem::forget(guard)',
    ['drops `Guard`: ambiguous drop'],
  ],
  ['std::mem::forget(keep(Guard))', []],
  ['Money(1) + Money(2)', ['applies `+` to `Money`: resolved add']],
  ['log::info!("{:>4}", Money(1))', ['formats `Money`: resolved fmt']],
  ['let sum: Money = cents().into();', ['converts to `Money`: resolved from']],
  ['toml::to_string(&Bill { total: sum() })', ['hands a library `Bill`: ambiguous serialize']],
  ['RATES.len()', ['uses a lazy static: resolved RATES']],
  ['crate::pay!(later 3)', ['expands a macro: resolved pay!']],
  ['other::pay!(now)', []],
] as const)('in another file, %s', ([body, expected]) => {
  const manifest =
    '[package]\nname = "app"\nedition = "2021"\n[dependencies]\nserde = "1"\ntoml = "1"\nother = "1"'
  const files = linked(
    {
      'src/lib.rs': `mod types; use types::*; fn keep(guard: Guard) -> Guard { guard } fn run() { ${body}; }`,
      'src/types.rs': TYPES,
    },
    manifest,
  )
  const { symbols } = files['src/types.rs'].facts
  const found = new Map<string, string[]>()
  for (const { site, link } of files['src/lib.rs'].links.implicitCalls ?? []) {
    const key = `${site.action}: ${link.status}`
    found.set(key, [
      ...(found.get(key) ?? []),
      ...link.targets.map(({ index }) => symbols[index].name),
    ])
  }

  expect([...found].map(([key, names]) => `${key} ${names.join(' ')}`)).toEqual(expected)
})

test('a boundary tells the step that is not written as a call', async () => {
  const cwd = createFolder({
    'Cargo.toml': '[package]\nname = "app"\nedition = "2021"',
    'architecture/rules.sage':
      'boundary pure { """No files.""" "src/ui.rs" never reaches effect filesystem; }',
    'src/lib.rs': 'mod types; mod ui;',
    'src/types.rs': TYPES,
    'src/ui.rs': 'pub fn draw() { let _lock = crate::types::Guard; }',
  })
  const { diagnostics } = await new Project({ cwd }).current()

  expect(diagnostics).toMatchObject([{ severity: 'error', file: 'src/ui.rs' }])
  expect(diagnostics[0].related![0].message).toBe(
    '`draw` drops `Guard` here, which runs `Guard::drop`',
  )
})
