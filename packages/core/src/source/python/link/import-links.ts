import type { ImportSite } from '../../facts.ts'
import type { ImportLink } from '../../links.ts'
import { EXTERNAL_IMPORT, UNRESOLVED_IMPORT } from '../../shared/index.ts'
import { moduleMember } from './globals.ts'
import { definitionOf } from './definitions.ts'
import { originOfName } from './library-values.ts'
import type { Program } from './program.ts'
import type { ModuleValue, Unit } from './types.ts'

export function linkImport(program: Program, importer: Unit, site: ImportSite): ImportLink {
  const modules = program.modules.find(importer, site.name)
  if (modules === 'external') return { ...EXTERNAL_IMPORT, origin: originOfName(site.name) }

  const targets = new Set<string>()
  for (const module of modules) {
    for (const name of site.names) {
      const file = sourceOf(program, module, name, importer)?.facts.file
      if (file) targets.add(file)
    }
  }
  if (targets.size === 0) return UNRESOLVED_IMPORT
  if (modules.length > 1) return { status: 'ambiguous', targets: [...targets], symbols: [] }

  const [{ unit }] = modules
  const named = site.names.filter((name) => name !== '*')
  const symbols = unit ? named.flatMap((name) => definitionOf(program, unit, name) ?? []) : []
  return { status: 'resolved', targets: [...targets], symbols }
}

/** `from package import name` imports the submodule, if that is what the name means. */
function sourceOf(
  program: Program,
  module: ModuleValue,
  name: string,
  importer: Unit,
): Unit | undefined {
  const submodule = program.modules.submodule(module, name)
  const isSubmodule = submodule && moduleMember(program, module, name, importer) === submodule
  return (isSubmodule && submodule.unit) || module.unit
}
