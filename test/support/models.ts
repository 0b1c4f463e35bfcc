/** Short ways to write small models. */

export function method(name: string, ...clauses: string[]) {
  const envelope = clauses.map((clause) => `\n    ${clause};`).join('')
  return `  fn ${name}() -> u32 { """Does ${name}.""" envelope {${envelope} } }\n`
}

export const classOf = (head: string, ...members: string[]) =>
  `class ${head} { """A class."""\n${members.join('')}}\n`

/** The files of one crate, below `folder`. */
export function crateOf(name: string, modules: Record<string, string>, folder = 'architecture') {
  const listed = Object.keys(modules).map((module) => ` module ${module};`)
  const files = Object.entries(modules).map(([module, text]) => [
    `${folder}/${name}/${module}.sage`,
    `module crate::${module};\n${text}`,
  ])
  return {
    [`${folder}/${name}/crate.sage`]: `crate ${name} { """A crate."""${listed.join('')} }\n`,
    ...Object.fromEntries(files),
  } as Record<string, string>
}

export const SHOP = crateOf('shop', {
  ui: classOf(
    'View',
    method('draw', 'invokes crate::cart::Cart::total()', 'forbid transitive crate::db::Db::load'),
  ),
  cart: classOf('Cart', method('total')),
  db: classOf('Db', method('load')),
})

export const CART = 'architecture/shop/cart.sage'

/** With this as its cart, the shop breaks the prohibition at `ui.sage:5:23`. */
export const LEAKY_CART = `module crate::cart;\n${classOf('Cart', method('total', 'invokes crate::db::Db::load()'))}`

export const FORBIDDEN_PATH = [
  'shop::ui::View::draw',
  'shop::cart::Cart::total',
  'shop::db::Db::load',
]

export const BOUNDARIES = 'architecture/boundaries.sage'
export const APART = 'Features meet only in the app.'

/** A project with no crate and no annotation, which keeps its boundaries. */
export const FEATURES = {
  [BOUNDARIES]: `part feature = each "src/features/*" """One thing that a user can do.""";
part db = "src/db.js";
boundary apart {
  """${APART}"""
  independent feature;
  acyclic "src";
}
boundary no_db {
  """The database stays on the server."""
  feature never loads db;
}
`,
  'src/main.js': `import { cart } from './features/cart/cart.js'\nconsole.log(JSON.stringify(cart))\n`,
  'src/features/cart/cart.js': `import { help } from '../../help.js'\nexport const cart = help\n`,
  'src/features/user/user.js': 'export const user = 1\n',
  'src/help.js': 'export const help = 1\n',
  'src/db.js': 'export const db = 1\n',
}

/** With it, the cart loads the database, and breaks `no_db`. */
export const LEAKY_HELP = {
  'src/help.js': `import { db } from './db.js'\nexport const help = db\n`,
}
