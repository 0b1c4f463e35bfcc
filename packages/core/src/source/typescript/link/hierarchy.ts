/** Which classes and objects implement an interface or an abstract class. */
import { addTo } from '../../../util/index.ts'
import { createChains } from '../../shared/index.ts'
import type { HolderTerm, ShapeTerm } from '../terms.ts'
import { basesOf } from './members.ts'
import { declares, namesOf } from './shortcuts.ts'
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
  /** Classes whose one supertype is their base class. */
  private readonly onlyExtending = new Set<Instance>()
  private readonly descent = createChains<Instance>(
    (type) => this.soleSubtype(type),
    (type) => (type.term.form === 'interface' ? [] : namesOf(type)),
  )
  private byMember: Map<string, Instance[]> | undefined

  constructor(files: Iterable<readonly Subtype[]>) {
    for (const subtypes of files) {
      for (const { instance, supertypes } of subtypes) {
        if (instance.term.form !== 'interface') this.concrete.push(instance)
        if (supertypes.length === 1 && !instance.term.implements) this.onlyExtending.add(instance)
        for (const supertype of supertypes) addTo(this.direct, supertype, instance)
      }
    }
  }

  /** The implementers of a type, less some that only inherit its abstract member of this name. */
  implementersOf(type: Instance, name: string): readonly Instance[] {
    const subtype = this.soleSubtype(type)
    if (!subtype) return this.implementers(type.term)

    const isConcrete = ({ term }: Instance): boolean => term.form !== 'interface'
    const { first } = this.descent(subtype).skipTo(
      name,
      (each) => isConcrete(each) && declares(each, name),
    )
    return [first, ...this.implementers(first.term)].filter(isConcrete)
  }

  /** The only direct subtype, if no other type can give it an implementation. */
  private soleSubtype({ term }: Instance): Instance | undefined {
    const subtypes = this.direct.get(term)
    if (subtypes?.length !== 1) return undefined

    const [subtype] = subtypes
    const isSubclass = term.form === 'class' && this.onlyExtending.has(subtype)
    return isSubclass || subtype.term.form === 'interface' ? subtype : undefined
  }

  /** Every class and object that says it is a `type`, directly or not. */
  private implementers(type: ShapeTerm): readonly Instance[] {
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
