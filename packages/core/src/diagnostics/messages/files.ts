import type { Fault } from '../diagnostic.ts'
import { didYouMean, fault } from '../wording.ts'

export const misnamedManifest = (fileName: string): Fault =>
  fault(
    'files.manifest',
    `this manifest is in \`${fileName}\``,
    'move it to a file named `crate.sage`, in a folder of its own',
  )

export const secondManifestFile = (name: string, first: string): Fault =>
  fault(
    'files.manifest',
    `crate \`${name}\` already has its manifest in ${first}`,
    'remove this file if it is a copy, or make it the `crate.sage` of another crate',
  )

export const duplicateCrate = (name: string): Fault =>
  fault('files.manifest', `there are two crates named \`${name}\``, 'rename one of them')

export const moduleInManifestFile = fault(
  'files.modules',
  '`crate.sage` holds a manifest, not a module',
  'begin it with `crate NAME { """What it is for.""" }`, or rename the file after its module',
)

export const duplicateModule = (name: string): Fault =>
  fault('files.modules', `module \`${name}\` is listed twice`, 'remove this line')

export const missingModule = (name: string): Fault =>
  fault(
    'files.modules',
    `module \`${name}\` has no file`,
    `create \`${name}.sage\` beside this manifest, beginning with \`module crate::${name};\``,
  )

export const unlistedModule = (name: string, manifest: string): Fault =>
  fault(
    'files.modules',
    `module \`${name}\` is not listed in its crate`,
    `add \`module ${name};\` to the manifest in ${manifest}`,
  )

export const wrongHeader = (name: string): Fault =>
  fault(
    'files.modules',
    `this header does not match its file, \`${name}.sage\``,
    `write \`module crate::${name};\`, or rename the file`,
  )

export const misplacedModule = (name: string, expected: string): Fault =>
  fault('files.modules', `module \`${name}\` is in the wrong file`, `move this file to ${expected}`)

export const secondModuleFile = (name: string, first: string): Fault =>
  fault(
    'files.modules',
    `module \`${name}\` is already in ${first}`,
    'remove this file if it is a copy, or make it a module of its own',
  )

export const nestedModule = (manifest: string): Fault =>
  fault(
    'files.modules',
    'modules do not nest',
    `put this file beside ${manifest} with the header \`module crate::NAME;\`, or give its folder a \`crate.sage\``,
  )

export const strayModule = (name: string): Fault =>
  fault(
    'files.modules',
    'this module is outside every crate',
    `create \`crate.sage\` beside it: \`crate NAME { """What it is for.""" module ${name}; }\``,
  )

export const unknownCrate = (name: string, suggestion?: string): Fault =>
  fault(
    'files.dependencies',
    `there is no crate named \`${name}\``,
    didYouMean(suggestion && `$${suggestion}`, 'add its `crate.sage` to the model'),
  )

export const duplicateDependency = (name: string): Fault =>
  fault('files.dependencies', `\`$${name}\` is listed twice`, 'remove this line')

export const ownDependency = (name: string): Fault =>
  fault('files.dependencies', `crate \`${name}\` depends on itself`, 'remove this line')

export const undeclaredDependency = (name: string, crate: string, manifest: string): Fault =>
  fault(
    'files.dependencies',
    `crate \`${crate}\` does not depend on \`${name}\``,
    `add \`depends $${name};\` to the manifest in ${manifest}`,
  )
