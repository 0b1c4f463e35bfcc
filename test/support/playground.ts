import { cpSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { createFolder, linkPackages, repository } from './project.ts'

const LEFT_OUT = new Set(['node_modules', 'dist', '.sage'])
/** The one test file that is the shop's own. Its written rules need it. */
const SHOP_TEST = 'shop.test.ts'

/** A copy of the playground that a test may edit and build. */
export function copyPlayground() {
  const root = createFolder()
  const filter = (path: string) =>
    basename(dirname(path)) === 'test'
      ? basename(path) === SHOP_TEST
      : !LEFT_OUT.has(basename(path))
  cpSync(join(repository, 'playground'), root, { recursive: true, filter })
  linkPackages(root, 'unplugin-sage', 'vite', 'rollup', 'esbuild', '.bin')
  return root
}
