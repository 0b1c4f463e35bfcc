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
