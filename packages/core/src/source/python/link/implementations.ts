import type { SymbolLink, SymbolRef } from '../../links.ts'
import { createChains } from '../../shared/index.ts'
import { classMember, hasMember } from './members.ts'
import { descendantsOf } from './mro.ts'
import type { Program } from './program.ts'
import type { ClassValue, FunctionValue, Value } from './types.ts'
import { optionsOf } from './values.ts'

/** Answers a call of an abstract method with the methods that could run. */
export class Implementations {
  readonly #program: Program
  readonly #links = new Map<ClassValue, Map<FunctionValue, SymbolLink>>()
  readonly #descent = createChains(soleSubclass, ({ members }) => members.keys())

  constructor(program: Program) {
    this.#program = program
  }

  of(method: FunctionValue, receiver: Value | undefined): SymbolLink {
    const type =
      receiver?.kind === 'instance'
        ? receiver.type
        : (method.unit.definition(method.symbol.parent) as ClassValue)

    let links = this.#links.get(type)
    if (!links) this.#links.set(type, (links = new Map()))
    let link = links.get(method)
    if (!link) {
      link = {
        status: 'ambiguous',
        targets: this.#find(type, method.symbol.name),
        declaration: method.ref,
      }
      links.set(method, link)
    }
    return link
  }

  #find(type: ClassValue, name: string): SymbolRef[] {
    const structural = type.symbol.kind === 'interface' ? this.#conforming(type, name) : []
    const targets = new Set<SymbolRef>()

    for (const candidate of [...this.#subclasses(type, name), ...structural]) {
      for (const method of optionsOf(classMember(this.#program, candidate, name))) {
        if (method.kind === 'function' && !method.detail?.abstract) targets.add(method.ref)
      }
    }
    return [...targets]
  }

  /** A class meets a protocol by having its members, without naming it. */
  #conforming(protocol: ClassValue, name: string): ClassValue[] {
    const required = [...protocol.members.keys()].filter((member) => member !== '__slots__')
    const conforms = (type: ClassValue): boolean =>
      required.every((member) => hasMember(this.#program, type, member))

    const definers = this.#program.classesWith(name)
    return definers.filter((type) => conforms(type) || descendantsOf(type).some(conforms))
  }

  /** The descendants, less some that only inherit an abstract method of this name. */
  #subclasses(type: ClassValue, name: string): ClassValue[] {
    const subclass = soleSubclass(type)
    const inherited = subclass && classMember(this.#program, type, name)
    if (inherited?.kind !== 'function' || !inherited.detail?.abstract) return descendantsOf(type)

    const { first } = this.#descent(subclass!).skipTo(name, ({ members }) => members.has(name))
    return [first, ...descendantsOf(first)]
  }
}

/** The only direct subclass, if it has no other base. */
function soleSubclass({ subclasses }: ClassValue): ClassValue | undefined {
  return subclasses.length === 1 && subclasses[0].bases.length === 1 ? subclasses[0] : undefined
}
