import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping'
import { describe, expect, test } from 'vitest'
import {
  CART,
  classOf,
  crateOf,
  FORBIDDEN_PATH,
  LEAKY_CART,
  method,
  SHOP,
} from '../../../../test/support/models.ts'
import { createFolder } from '../../../../test/support/project.ts'
import { bundlers, readBundle, runBundle } from '../support/bundlers.ts'

const print = (imports: string, value: string) => ({
  'src/main.js': `${imports}\nconsole.log(JSON.stringify(${value}))\n`,
})
const PASSED = { errors: '', warnings: '' }

const ODD_PROSE = '</script> `${x}` \\n "q" */ \u2028 größe 🙂'
const ODD_NAMES = crateOf('odd', {
  names: `
    class Object extends crate::base::Base { """${ODD_PROSE}""" ${method('__proto__')} }
    class class { """c""" } struct default {} enum constructor { A(u32) }`,
  base: classOf('Base', method('toString', 'invokes self.toString()')),
})

describe.for(bundlers)('$name', (bundler) => {
  test('imports files and virtual modules, in a folder with an odd name', async () => {
    const root = createFolder(
      {
        ...SHOP,
        ...ODD_NAMES,
        ...print(
          `import cart, { Cart } from '../architecture/shop/cart.sage'
           import { Cart as Same } from 'virtual:sage/shop/cart'
           import shop from 'virtual:sage/shop'
           import odd, { Object as Odd, class as Class } from 'virtual:sage/odd/names'
           import { contracts } from 'virtual:sage'`,
          `{ ids: [shop.id, cart.id, Cart.id, Class.id, odd.declarations.default.id],
             same: Cart === Same && cart.declarations.Cart === Cart,
             frozen: Object.isFrozen(contracts['shop::ui::View::draw'].invokes[0].targets),
             draw: contracts['shop::ui::View::draw'].invokes,
             methods: Object.values(Odd.methods).map(({ id }) => id),
             inherits: 'valueOf' in Odd.methods, prose: Odd.prose }`,
        ),
      },
      '@my (odd) [shop]',
    )

    expect(await bundler.build({ root })).toEqual(PASSED)
    expect(await runBundle(root)).toEqual({
      ids: ['shop', 'shop::cart', 'shop::cart::Cart', 'odd::names::class', 'odd::names::default'],
      same: true,
      frozen: true,
      draw: [{ targets: ['shop::cart::Cart::total'], sameReceiver: false }],
      methods: ['odd::names::Object::__proto__', 'odd::base::Base::toString'],
      inherits: false,
      prose: ODD_PROSE,
    })
    expect(readBundle(root)).not.toContain('(odd)')
  })

  test('keeps only what is imported, maps it back, and gives the same bytes anywhere', async () => {
    const files = {
      ...crateOf('app', {
        m: classOf('Used', method('kept')) + classOf('Unused', method('dropped')),
      }),
      ...print(`import { Used } from 'virtual:sage/app/m'`, 'Used'),
    }
    const [root, elsewhere] = [createFolder(files), createFolder(files)]
    await bundler.build({ root })
    await bundler.build({ root: elsewhere })
    const bundle = readBundle(root)

    expect(bundle).not.toContain('dropped')
    expect(readBundle(elsewhere)).toBe(bundle)

    const before = bundle.slice(0, bundle.indexOf('app::m::Used::kept')).split('\n')
    const map = new TraceMap(readFileSync(join(root, 'dist/main.mjs.map'), 'utf8'))
    const original = originalPositionFor(map, {
      line: before.length,
      column: before.at(-1)!.length,
    })
    expect(original).toMatchObject({ source: expect.stringContaining('app/m.sage'), line: 3 })
  })

  test.for([
    ['nothing imports it', print('', '1')],
    ['it is imported', print(`import { Db } from '../architecture/shop/db.sage'`, 'Db')],
  ] as const)('an invalid model fails once, with its place and path, when %s', async ([, main]) => {
    const root = createFolder({ ...SHOP, [CART]: LEAKY_CART, ...main })
    const { errors, warnings } = await bundler.build({ root })

    // esbuild counts columns from 0.
    expect(errors).toContain(`architecture/shop/ui.sage:5:${bundler.name === 'esbuild' ? 22 : 23}`)
    expect(errors).toMatch(new RegExp(FORBIDDEN_PATH.join('[\\s│]+→ ')))
    expect(errors.match(/model\.forbidden_paths/g)).toHaveLength(1)
    expect(errors).not.toMatch(/\n\s+at |export/)
    expect(warnings).toBe('')
  })

  test('a file from another package brings in its own model, faults included', async () => {
    const main = print(`import { Db } from '../../lib/architecture/shop/db.sage'`, 'Db.id')
    const inLibrary = (files: object) =>
      Object.entries(files).map(([file, text]) => [`lib/${file}`, text])
    const rootWith = (model: object) =>
      join(
        createFolder({
          ...Object.fromEntries(inLibrary(model)),
          'app/package.json': '{}',
          'app/src/main.js': main['src/main.js'],
        }),
        'app',
      )

    const root = rootWith(SHOP)
    expect(await bundler.build({ root })).toEqual(PASSED)
    expect(await runBundle(root)).toBe('shop::db::Db')

    const { errors } = await bundler.build({ root: rootWith({ ...SHOP, [CART]: LEAKY_CART }) })
    expect(errors).toContain('lib/architecture/shop/ui.sage:5:')
  })

  test('no model, an unknown option and an unknown module each say what to do', async () => {
    const errorsOf = async (files: Record<string, string>, options = {}) =>
      (await bundler.build({ root: createFolder(files), options })).errors

    expect(await errorsOf(print('', '1'))).toContain('unplugin-sage init --boundaries')
    expect(await errorsOf({ ...SHOP, ...print('', '1') }, { modle: 'x' })).toContain(
      'did you mean `model`?',
    )
    expect(await errorsOf({ ...SHOP, ...print(`import 'virtual:sage/shop/crat'`, '1') })).toContain(
      'did you mean "virtual:sage/shop/cart"?',
    )
  })
})

test.for(bundlers.filter(({ name }) => name !== 'rollup'))(
  '$name still imports JSON',
  async (bundler) => {
    const root = createFolder({
      ...SHOP,
      'src/a.json': '[1]',
      ...print(`import a from './a.json'`, 'a'),
    })

    expect(await bundler.build({ root })).toEqual(PASSED)
    expect(await runBundle(root)).toEqual([1])
  },
)
