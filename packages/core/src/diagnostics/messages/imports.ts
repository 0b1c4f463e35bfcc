import type { Fault } from '../diagnostic.ts'
import { fault } from '../wording.ts'

export const undeclared = (importer: string, imported: string): Fault =>
  fault(
    'imports.declared',
    `the crate \`${importer}\` imports from \`${imported}\`, which it does not depend on`,
    `remove the import, or add \`depends $${imported};\` to the manifest of \`${importer}\``,
  )

export const onlyForbidden = (importer: string, imported: string): Fault =>
  fault(
    'imports.declared',
    `the crate \`${importer}\` imports from \`${imported}\`, which its model names only to forbid`,
    'remove the import, permit a call into that crate with `invokes`, or accept it in the baseline',
  )

export const missingSource = (specifier: string, crate: string, isOutside: boolean): Fault =>
  fault(
    'imports.source',
    `the source of \`${specifier}\` is not found, so calls into the crate \`${crate}\` are not checked`,
    isOutside
      ? "it lies outside the project: keep the settings at the workspace's root, or name that folder in the plugin's `root` option"
      : 'name its source in its package.json, as in `"source": "src/main.ts"`, and do not exclude that file',
  )
