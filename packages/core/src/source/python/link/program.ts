import { addTo } from '../../../util/index.ts'
import { createOriginLinks } from '../../shared/index.ts'
import type { TermId } from '../detail.ts'
import { lazily, Solver } from './lazy.ts'
import type { Modules } from './modules.ts'
import type { ClassValue, StoreRef, Unit, Value } from './types.ts'
import { join, UNKNOWN } from './values.ts'

type Evaluate = (program: Program, unit: Unit, id: TermId) => Value

/** All the files, from one full run of the linker to the next. */
export class Program {
  readonly units: Unit[]
  readonly modules: Modules
  readonly solver: Solver = new Solver(this)
  /** Some memoized value may change once subclasses and outside assignments are known. */
  sawReplaceable = false
  /** The attributes that code outside their class or module assigns to. */
  readonly storedNames = new Set<string>()
  readonly withOrigin = createOriginLinks()
  #classesByMember: Map<string, ClassValue[]> | undefined
  readonly #evaluate: Evaluate
  readonly #externals = new Map<string, Value>()

  constructor(units: Unit[], modules: Modules, evaluate: Evaluate) {
    this.units = units
    this.modules = modules
    this.#evaluate = evaluate
  }

  value(unit: Unit, id: TermId): Value {
    const term = unit.facts.detail.terms[id]
    if (term[0] === 'definition') return unit.definition(term[1])
    return this.solver.get((unit.values[id] ??= lazily(this.#evaluate, unit, id, UNKNOWN)))
  }

  stored({ unit, store }: StoreRef): Value {
    return this.value(unit, unit.facts.detail.stores[store][2])
  }

  /** The classes that have an attribute of this name themselves. */
  classesWith(name: string): readonly ClassValue[] {
    if (!this.#classesByMember) {
      this.#classesByMember = new Map()
      for (const type of this.units.flatMap((unit) => unit.classes)) {
        for (const member of type.members.keys()) addTo(this.#classesByMember, member, type)
      }
    }
    return this.#classesByMember.get(name) ?? []
  }

  /** Equal names give one value, so that values can be compared by identity. */
  external(name: string): Value {
    let value = this.#externals.get(name)
    if (!value) this.#externals.set(name, (value = { kind: 'external', name }))
    return value
  }

  imported(importer: Unit, specifier: string): Value {
    const found = this.modules.find(importer, specifier)
    return found === 'external' ? this.external(specifier) : join(found)
  }
}
