import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const root = fileURLToPath(new URL('..', import.meta.url))
export const packageFolder = join(root, 'packages/unplugin-sage')
export const dist = join(packageFolder, 'dist')
export const manifest = JSON.parse(readFileSync(join(packageFolder, 'package.json'), 'utf8'))

/** The names of the package's entry points: `vite` stands for `src/vite.ts`. */
export const entries = Object.entries(manifest.exports)
  .filter(([, target]) => target.default)
  .map(([subpath]) => subpath.slice('./'.length))
