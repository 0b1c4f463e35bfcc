import { cpSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { packageFolder, root } from '../paths.mjs'

/** The package carries the manual of its own version. */
export function copyManual() {
  for (const name of ['README.md', 'docs']) {
    rmSync(join(packageFolder, name), { recursive: true, force: true })
    cpSync(join(root, name), join(packageFolder, name), { recursive: true })
  }
}
