import { Project, writeBaseline } from '@unplugin-sage/core/project'
import { createFolder, writeFiles } from '../../../../test/support/project.ts'
import { describeCode } from '../../src/node/map/code.ts'
import { describeFiles } from '../../src/node/map/files.ts'
import { CodeMap, type MapOptions } from '../../src/shared/map/code-map.ts'

export const RULES = 'architecture/rules.sage'

/** `ui` and `cart` need each other, `db` has only a type of `cart`, and `lib` is behind a barrel. */
export const APP = {
  'package.json': '{ "name": "app" }',
  'src/ui/page.ts': `import { total } from '../cart/cart.ts'
import { round } from '../lib/index.ts'
import { Cart } from '../cart/cart.ts'
export function draw() { return round(total()) + new Cart().size() }
`,
  'src/ui/toast.ts': 'export function toast() {}\n',
  'src/ui/page.test.ts': `import { draw } from './page.ts'\ndraw()\n`,
  'src/cart/cart.ts': `import { load } from '../db/db.ts'
import { toast } from '../ui/toast.ts'
export function total() { return prices() }
function prices() { return load() }
export class Cart { constructor() { toast() } size() { return total() } }
export type Item = string
`,
  'src/db/db.ts': `import type { Item } from '../cart/cart.ts'
export function load(item?: Item) { return fetch('/prices') }
`,
  'src/lib/index.ts': `export { round } from '../math/round.ts'\n`,
  'src/math/round.ts': 'export const round = (value: unknown) => Number(value)\n',
}

export const ONE_WAY = `boundary one_way {
  """The cart works without a screen."""
  "src/cart" never imports "src/ui";
  "src/db" never imports "src/cart";
  "src/ui" never reaches effect network;
}
`

/** The app with a breach in the baseline, one that an exception excuses, and a new one. */
export async function createBrokenApp() {
  const root = createFolder({
    ...APP,
    [RULES]: ONE_WAY.replace(/.*effect network.*\n/, ''),
    'src/db/db.ts': `// @sage allow one_way: only a <b>type</b>\n${APP['src/db/db.ts']}`,
  })
  await writeBaseline(await new Project({ cwd: root }).current())
  writeFiles(root, { [RULES]: ONE_WAY })
  return root
}

export async function mapOf(root: string, options: Partial<MapOptions> = {}, isShown = () => true) {
  const snapshot = await new Project({ cwd: root, cache: false }).currentWithGraph()
  const [files, code] = [
    describeFiles(snapshot, snapshot.graph!, isShown),
    describeCode(snapshot, snapshot.graph!, isShown),
  ]
  const map = new CodeMap(files, code, {
    by: 'folders',
    relation: 'imports',
    withTests: false,
    ...options,
  })
  return { map, snapshot, box: (id: string) => map.boxes.byId.get(id)! }
}
