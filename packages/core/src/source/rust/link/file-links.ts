import type { FileFacts } from '../../facts.ts'
import type { FileLinks, Inheritance, SymbolLink } from '../../links.ts'
import { EXTERNAL, UNRESOLVED } from '../../shared/index.ts'
import { isTestFile } from '../../test-code.ts'
import type { RustDetail } from '../detail.ts'
import { linkBodies } from './bodies.ts'
import type { Scope, Type, Unit } from './definitions.ts'
import { writeFlow } from './flow/index.ts'
import { findImplicitCalls } from './implicit/index.ts'
import { linkImports, linkInlinePaths } from './import-links.ts'
import { originOf } from './origins.ts'
import { linkOf } from './path-calls.ts'
import type { Program } from './program.ts'
import { linkReads } from './reads.ts'
import { withoutReferences } from './type.ts'

export function linkFile(program: Program, unit: Unit, facts: FileFacts<RustDetail>): FileLinks {
  const { paths, typeUses, conditionalPaths } = facts.detail
  const { values, links: calls } = linkBodies(program, unit, facts.detail.steps, facts.calls)
  const implicitCalls = findImplicitCalls(program, unit, values, calls)
  const links: FileLinks = {
    imports: linkImports(program, unit, facts),
    calls,
    typeUses: typeUses.map(({ names, scope }) => linkTypeUse(program, names, unit.scopes[scope])),
    inheritance: typeUses.flatMap(({ subtype, scope }, typeUse) =>
      subtype === undefined ? [] : inheritanceOf(program, unit.scopes[scope], subtype, typeUse),
    ),
  }
  if (implicitCalls.length > 0) links.implicitCalls = implicitCalls
  if (!isTestFile(unit.file) && !program.testUnits.has(unit)) {
    links.flow = writeFlow(program, unit, facts, values)
  }
  if (facts.reads) links.reads = linkReads(program, unit, facts.detail.reads)
  if (paths.length > 0) links.inlineImports = linkInlinePaths(program, unit, paths)
  if (program.testUnits.has(unit)) links.testOnly = true
  if (facts.error && !program.testUnits.has(unit)) links.affects = program.affectedBy(unit)
  if (!unit.isReachable) links.unreachable = true
  if (conditionalPaths.length > 0) links.conditionalPaths = conditionalPaths
  return links
}

function linkTypeUse(program: Program, names: string[], scope: Scope): SymbolLink {
  if (names[0] === 'Self') return linkOfType(program.types.resolve({ kind: 'path', names }, scope))
  const meanings = program.names.path(scope, names, 'type')
  return program.withOrigin(linkOf(meanings), originOf(meanings))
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
