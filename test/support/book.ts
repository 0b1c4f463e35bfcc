import { SHOP } from './models.ts'
import type { Files } from './project.ts'

const model = Object.entries(SHOP).map(([file, text]) => [
  file.replace('architecture/', 'book/design/crates/'),
  text,
])

const MONEY = 'book/design/money-rules.md'
export const INTRO = 'book/intro.md'

/** An mdBook that holds a model, with a rule in Markdown, one in prose, and their evidence. */
export const BOOK: Files = {
  ...Object.fromEntries(model),
  'book.toml': '[book]\ntitle = "Shop"\nsrc = "book"\n\n[build]\nbuild-dir = "out"\n',
  'book/SUMMARY.md':
    '[Introduction](intro.md)\n\n- [Design](design/README.md)\n  - [Money](design/money-rules.md)\n- [Draft]()\n',
  [INTRO]:
    '# Introduction\n\nSee {spec}`money_rules.cents`, {spec}`offline` and {spec}`crates.tax.crate.once`.\n\n```\n{spec}`sample`\n```\n',
  'book/design/README.md': '# Design\n\n{anchor}`offline`\nThe shop works offline.\n',
  [MONEY]: '# Money\n\n{anchor}`cents`\nPrices are whole cents.\n',
  'book/design/crates/tax/crate.sage':
    'crate tax {\n  """Taxes.\n\n  {anchor}`once` Tax is added once. </script> {{#include gone.md}} Größe\n  """\n}\n',
  'lib/money.ts': [
    '// {anchor}`money_rules.cents`',
    'export const cents = (price: number) => Math.round(price * 100)',
    '// {anchor}`offline` TODO: needs a service worker',
    '// @sage test offline TODO: needs a browser',
    '// {anchor}`crates.tax.crate.once` N/A: the till adds it',
    '// @sage test crates.tax.crate.once N/A: the till adds it',
    '// @sage test money_rules.cents',
    "test('rounds', () => {})",
  ].join('\n'),
}
