/** Which classes and objects stand behind an interface or an abstract class. */
import { addTo } from '../../../util/index.ts'
import type { HolderTerm, ShapeTerm } from '../terms.ts'
import { basesOf } from './members.ts'
import { valueOf } from './term-values.ts'
import type { Instance, Unit, Value } from './types.ts'
import { plain } from './values.ts'

export interface Subtype {
  instance: Instance
  supertypes: ShapeTerm[]
}

/** A file's classes, interfaces and objects, each with the types that the text says it has. */
export function subtypesIn(unit: Unit): Subtype[] {
  return unit.facts.detail.shapes.map((id) => {
    unit.program.memo.refuel()
    const instance = valueOf(unit, id) as Instance
    const stated = instance.term.implements?.map((type) => valueOf(unit, type)) ?? []
    return { instance, supertypes: shapesIn([...basesOf(instance), ...stated]) }
  })
}

function shapesIn(types: Value[]): ShapeTerm[] {
  const shapes: ShapeTerm[] = []

  const pending = new Set(types)

  for (const type of pending) {
    const value = plain(type)
    if (value.kind === 'instance') shapes.push(value.term)
    else if (value.kind === 'all') for (const part of value.parts) pending.add(part)
    else if (value.kind === 'union') for (const option of value.options) pending.add(option)
  }
  return shapes
}

export class Hierarchy {
  private readonly direct = new Map<ShapeTerm, Instance[]>()
  private readonly concrete: Instance[] = []
  private readonly below = new Map<ShapeTerm, Instance[]>()
  private byMember: Map<string, Instance[]> | undefined

  constructor(files: Iterable<readonly Subtype[]>) {
    for (const subtypes of files) {
      for (const { instance, supertypes } of subtypes) {
        if (instance.term.form !== 'interface') this.concrete.push(instance)
        for (const supertype of supertypes) addTo(this.direct, supertype, instance)
      }
    }
  }

  /** Every class and object that says it is a `type`, directly or not. */
  implementers(type: ShapeTerm): readonly Instance[] {
    let found = this.below.get(type)

    if (!found) {
      const all = new Set(this.direct.get(type))
      for (const { term } of all) {
        for (const subtype of this.direct.get(term) ?? []) all.add(subtype)
      }
      this.below.set(type, (found = [...all].filter(({ term }) => term.form !== 'interface')))
    }
    return found
  }

  /** Classes and objects that have a member of this name themselves. */
  declaring(name: string): readonly Instance[] {
    if (!this.byMember) {
      this.byMember = new Map()
      for (const instance of this.concrete) {
        for (const id of instance.term.members) {
          addTo(this.byMember, (instance.unit.terms[id] as HolderTerm).name!, instance)
        }
      }
    }
    return this.byMember.get(name) ?? []
  }
}
