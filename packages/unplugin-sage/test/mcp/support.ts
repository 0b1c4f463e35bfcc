import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { onTestFinished } from 'vitest'
import { sageBin } from '../../../../test/support/project.ts'

export const anchored = (id: string, member: string, field = '') =>
  `/** @sage crate::${id} */\nexport class ${id.split('::')[1]} {\n  ${field}\n  /** @sage crate::${id}::${/\w+/.exec(member)![0]} */\n  ${member}\n}\n`

/** `Cart::total` makes a call that the model forbids. */
export const SOURCE = {
  'src/ui.ts': `import { Cart } from './cart'\n${anchored('ui::View', 'draw(cart: Cart) { cart.total() }')}`,
  'src/cart.ts': `import { Db } from './db'\n${anchored('cart::Cart', 'total() { this.db.load() }', 'db = new Db()')}`,
  'src/db.ts': `${anchored('db::Db', 'load() {}')}export class Replica extends Db {}\n`,
}

/** A boundary that is broken, has an exception, and speaks of an effect. */
export const BOUNDED = {
  'architecture/rules.sage': `part area = each "web/*" """A page.""";
    part data = class "Db";
    boundary apart { """Why.""" area never reaches effect network, data; "src/cart.ts" never calls data; }`,
  'web/a/page.ts': `import { get, ky } from '../http'
    export function page() { get() }
    // @sage allow apart: old
    export const ping = () => fetch('')`,
  'web/http.ts':
    "export { default as ky } from 'ky'\nexport function get() { fetch('') }\nexport function put() {}",
}

export const CALLS: Record<string, [args: Record<string, unknown>, expected: string]> = {
  explore: [{ query: 'how is the total found?' }, '6\t  total() { this.db.load() }'],
  search_functions: [{ pattern: 'tot' }, 'Cart::total (method) src/cart.ts:6'],
  search_structs: [{ pattern: 'rep*' }, 'Replica (class) src/db.ts:7'],
  analyze_file: [{ file: 'src/db.ts' }, '5 load()'],
  get_repository_tree: [{}, 'db.ts (7 lines) Db, Replica'],
  get_dependencies: [{ file: 'src/ui.ts' }, './cart → src/cart.ts: Cart'],
  find_importers: [{ file: 'src/db.ts', transitive: true }, 'src/ui.ts:1 → src/cart.ts'],
  get_dependency_graph: [{}, 'src/cart.ts → ./db.ts'],
  find_definition: [{ symbol: 'Db', file: 'src/cart.ts' }, 'Db (class) src/db.ts:2'],
  find_references: [{ symbol: 'Db' }, '4 in Cart::db [construct]'],
  find_callers: [{ symbol: 'Db::load' }, '6 in Cart::total'],
  trace_callers: [{ symbol: 'load' }, 'View::draw src/ui.ts:6 → Cart::total'],
  analyze_impact: [{ symbol: 'Db' }, 'files: 3 resolved'],
  find_type_usages: [{ symbol: 'Cart' }, '6 in View::draw [param]'],
  find_implementations: [{ symbol: 'Db' }, 'Replica (class) src/db.ts:7 extends Db'],
  find_external_uses: [{ name: 'network' }, 'uses of the effect network: none'],
  trace_effects: [{ symbol: 'View::draw' }, 'no effect found'],
  get_boundaries: [{ file: 'src/db.ts' }, 'No boundary is declared.'],
  can_use: [{ from: 'src/ui.ts', target: 'src/db.ts' }, 'Yes: src/ui.ts may import src/db.ts.'],
  get_contract: [
    { operation: 'src/cart.ts:6' },
    'shop::db::Db::load, by shop::ui::View::draw → shop::cart::Cart::total',
  ],
  can_call: [
    { caller: 'Cart::total', callee: 'Db::load' },
    'path: shop::ui::View::draw → shop::cart::Cart::total → shop::db::Db::load',
  ],
  check: [{}, 'error[calls.declared] src/cart.ts:6:21'],
  explain_violation: [{ code: 'calls.declared' }, '6 |   total() { this.db.load() }'],
}

export async function connect(root: string) {
  const client = new Client({ name: 'test', version: '0.0.0' })
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [sageBin, 'mcp', root] }),
  )
  onTestFinished(() => client.close())

  async function ask(name: string, args: Record<string, unknown> = {}) {
    const { content, isError } = await client.callTool({ name, arguments: args })
    const [{ text }] = content as { text: string }[]
    return isError ? `refused: ${text}` : text
  }
  return { client, ask }
}
