import type { FileFacts } from '../../facts.ts'
import type { FileLinks, ImportLink, Inheritance, SymbolLink, SymbolRef } from '../../links.ts'
import { EXTERNAL, EXTERNAL_IMPORT, UNRESOLVED, UNRESOLVED_IMPORT } from '../../shared/index.ts'
import type { RustDetail } from '../detail.ts'
import { linkCalls } from './bodies.ts'
import { refOf } from './definitions.ts'
import type { Import, Meaning, Meanings, Scope, Type, Unit } from './definitions.ts'
import { linkOf } from './path-calls.ts'
import type { Program } from './program.ts'
import { withoutReferences } from './type.ts'

export function linkFile(program: Program, unit: Unit, facts: FileFacts<RustDetail>): FileLinks {
  const { imports, typeUses, conditionalPaths } = facts.detail
  const links: FileLinks = {
    imports: imports.map((site) =>
      'use' in site
        ? linkUse(program, unit.imports[site.use])
        : importOf(unit.definitions[site.item].bodies!, []),
    ),
    calls: linkCalls(program, unit, facts),
    typeUses: typeUses.map(({ names, scope }) => linkTypeUse(program, names, unit.scopes[scope])),
    inheritance: typeUses.flatMap(({ subtype, scope }, typeUse) =>
      subtype === undefined ? [] : inheritanceOf(program, unit.scopes[scope], subtype, typeUse),
    ),
  }
  if (!unit.isReachable) links.unreachable = true
  if (conditionalPaths.length > 0) links.conditionalPaths = conditionalPaths
  return links
}

/** An import leads to the module that it names, or else to the one that it takes an item from. */
function linkUse({ names }: Program, entry: Import): ImportLink {
  const { type, value, from } = names.imported(entry)
  const modules = type.filter((meaning) => meaning.is === 'scope')
  const meanings = [...new Set([...type, ...value])]
  const symbols = entry.use.alias === '*' ? [] : meanings.flatMap(symbolsOf)

  if (modules.length > 0) return importOf(modules, symbols)
  return importOf(from.length > 0 ? from : meanings, symbols)
}

function importOf(sources: Meanings, symbols: SymbolRef[]): ImportLink {
  const targets = [...new Set(sources.flatMap(filesOf))]
  if (targets.length > 0) {
    return { status: targets.length > 1 ? 'ambiguous' : 'resolved', targets, symbols }
  }
  return sources.some(({ is }) => is === 'foreign') ? EXTERNAL_IMPORT : UNRESOLVED_IMPORT
}

function filesOf(meaning: Meaning): string[] {
  if (meaning.is === 'scope') return [meaning.unit.file]
  return meaning.is === 'definition' ? [meaning.scope.unit.file] : []
}

function symbolsOf(meaning: Meaning): SymbolRef[] {
  if (meaning.is === 'definition') return [refOf(meaning)]
  if (meaning.is !== 'scope') return []
  const declaration = meaning.owner ?? meaning.unit.declaration
  return declaration ? [refOf(declaration)] : []
}

function linkTypeUse(program: Program, names: string[], scope: Scope): SymbolLink {
  if (names[0] !== 'Self') return linkOf(program.names.path(scope, names, 'type'))
  return linkOfType(program.types.resolve({ kind: 'path', names }, scope))
}

function linkOfType(outer: Type): SymbolLink {
  const type = withoutReferences(outer)
  if (type.kind === 'named') return type.definition.link
  return type.kind === 'foreign' ? EXTERNAL : UNRESOLVED
}

function inheritanceOf(
  program: Program,
  scope: Scope,
  subtypeName: string,
  typeUse: number,
): Inheritance {
  const type = scope.outline.impl?.type
  if (!type) return { relation: 'extends', subtype: scope.owner!.link, subtypeName, typeUse }

  let subtype = linkOfType(program.types.selfOf(scope))
  if (
    subtype === UNRESOLVED &&
    type.kind === 'path' &&
    !program.types.local(type.names[0], scope)
  ) {
    subtype = linkOf(program.names.path(scope, type.names, 'type'))
  }
  return { relation: 'implements', subtype, subtypeName, typeUse }
}
