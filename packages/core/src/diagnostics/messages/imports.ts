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

export const mayBeUndeclared = (
  importer: string,
  other: string,
  targets: readonly string[],
): Fault =>
  fault(
    'imports.declared',
    `the crate \`${importer}\` may import from \`${other}\`: this leads to ${targets.join(' or ')}`,
    `add \`${other}\` to its \`depends\`, or import the file that is meant`,
  )

export const missingSource = (specifier: string, crate: string, isOutside: boolean): Fault =>
  fault(
    'imports.source',
    `the source of \`${specifier}\` is not found, so calls into the crate \`${crate}\` are not checked`,
    isOutside
      ? "it lies outside the project: keep the settings at the workspace's root, or name that folder in the plugin's `root` option"
      : 'name its source in its package.json, as in `"source": "src/main.ts"`, and do not exclude that file',
  )

export const unclaimedFolder = (importer: string, folder: string, owner: string): Fault =>
  fault(
    'imports.declared',
    `the crate \`${importer}\` imports from \`${folder}\`, which no crate claims`,
    `it passes only because \`${owner}\` gets all unclaimed code: add the folder to the \`crates\` setting, under the crate that it belongs to`,
  )

export const emptyClaim = (
  code: Fault['code'],
  crate: string,
  path: string,
  isOutranked: boolean,
): Fault =>
  fault(
    code,
    `\`${path}\` in the \`crates\` setting gives the crate \`${crate}\` no source file`,
    isOutranked
      ? 'other entries take all that it matches, since the one that begins with the longest folder decides'
      : "mend it or remove it: it is a path or glob from the project's root, and cannot be negated",
  )
