/** Diagrams of what contains things: the model, a crate, a module, a class. */
import {
  type Class,
  type Crate,
  type Declaration,
  isClass,
  isModule,
  type Model,
  type Module,
  prohibitionsOf,
  type Unit,
} from '@unplugin-sage/core/model'
import { cratesOf, declarationsIn, dependenciesOf, fieldTypesOf, modulesOf } from '../units.ts'
import { callsFrom } from './calls.ts'
import { type Diagram, DiagramBuilder, type EdgeKind } from './diagram.ts'

interface Relation {
  readonly from: Unit
  readonly to: Unit
  readonly kind: EdgeKind
}

export function modelDiagram(model: Model, limit: number): Diagram {
  const crates = cratesOf(model)
  const relations = crates.flatMap((crate) =>
    dependenciesOf(crate).map(({ root }): Relation => ({
      from: crate.root,
      to: root,
      kind: 'depends',
    })),
  )
  const roots = crates.map(({ root }) => root)
  return draw('Crates', roots, relations, limit)
}

export function structureDiagram(model: Model, unit: Module | Declaration, limit: number): Diagram {
  if (isClass(unit)) return classDiagram(model, unit, limit)
  if (!isModule(unit)) return draw(`Types in ${unit.id}`, [unit], relationsOf(unit), limit)
  if (unit.kind === 'crate' && unit.crate.modules.size > 0) return crateDiagram(unit.crate, limit)

  const declarations = [...unit.declarations.values()]
  // With its neighbours' types too, a module's diagram would be mostly lines.
  const relations = declarations
    .flatMap(relationsOf)
    .filter(({ to, kind }) => kind !== 'uses' || to.module === unit)
  return draw(`Declarations of ${unit.id}`, declarations, relations, limit)
}

function crateDiagram(crate: Crate, limit: number): Diagram {
  const modules = modulesOf(crate).filter(
    (one) => one.kind === 'module' || one.declarations.size > 0,
  )
  const relations = modules.flatMap((from) =>
    [...from.declarations.values()].flatMap(relationsOf).map(({ to: { module }, kind }) => ({
      from,
      to: module.crate === crate ? module : module.crate.root,
      kind: kind === 'calls' || kind === 'restricts' ? kind : ('uses' as const),
    })),
  )
  const between = relations.filter(({ from, to }) => from !== to)
  return draw(`Modules of ${crate.name}`, modules, between, limit)
}

function classDiagram(model: Model, owner: Class, limit: number): Diagram {
  const builder = new DiagramBuilder(limit)
  const methods = [...owner.methods.values()].filter((method) => builder.add(method))
  for (const method of methods) {
    for (const { targets } of prohibitionsOf(method)) {
      builder.connect(method, targets.declaration, 'forbids', 'outside')
    }
    for (const { callee, kind } of callsFrom(model, method)) {
      builder.connect(method, callee, kind, 'outside')
    }
  }
  return builder.finish(`Methods of ${owner.id}`)
}

function relationsOf(from: Declaration): (Relation & { to: Declaration })[] {
  const methods = isClass(from) ? [...from.methods.values()] : []
  const types = [...fieldTypesOf(from), ...methods.map(({ result }) => result)]
  const related: [EdgeKind, Declaration[]][] = [
    ['extends', isClass(from) && from.base ? [from.base] : []],
    ['calls', methods.flatMap(({ invokes }) => invokes.map(({ targets }) => targets.owner))],
    ['restricts', methods.flatMap(({ forbids }) => forbids.map(({ targets }) => targets.owner))],
    ['creates', methods.flatMap(({ creates }) => creates.map(({ context }) => context))],
    ['uses', types.flatMap(declarationsIn)],
  ]
  return related.flatMap(([kind, others]) =>
    [...new Set(others)].filter((to) => to !== from).map((to) => ({ from, to, kind })),
  )
}

function draw(
  title: string,
  members: readonly Unit[],
  relations: readonly Relation[],
  limit: number,
): Diagram {
  const builder = new DiagramBuilder(limit)
  // If some must be left out, let it be those that no line touches.
  const touched = new Set(relations.flatMap(({ from, to }) => [from, to]))
  const ordered = members.toSorted((a, b) => Number(touched.has(b)) - Number(touched.has(a)))
  const shown = new Set(ordered.filter((member) => builder.add(member)))
  const drawable = relations.filter(({ from }) => shown.has(from))

  const joined = new Set<string>()
  for (const { from, to, kind } of drawable.filter((one) => one.kind !== 'uses')) {
    builder.connect(from, to, kind, 'outside')
    if (kind !== 'restricts') joined.add(`${from.id} ${to.id}`)
  }
  // Any other line between the two already says that one uses the other.
  for (const { from, to, kind } of drawable.filter((one) => one.kind === 'uses')) {
    if (!joined.has(`${from.id} ${to.id}`)) builder.connect(from, to, kind, 'outside')
  }
  return builder.finish(title)
}
