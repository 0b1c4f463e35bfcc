import type { CallSite } from '../../facts.ts'
import type { SymbolLink, SymbolRef } from '../../links.ts'
import { indexCandidatesByName, EXTERNAL, resolvedTo, UNRESOLVED } from '../../shared/index.ts'
import type { TermId } from '../detail.ts'
import { attributeOf } from './attributes.ts'
import { Implementations } from './implementations.ts'
import { classMember, hasMember } from './members.ts'
import { originOf } from './origins.ts'
import type { Program } from './program.ts'
import type { ClassValue, FunctionValue, Unit, Value } from './types.ts'
import { isDefinition, optionsOf, UNKNOWN } from './values.ts'

export class CallLinker {
  readonly #program: Program
  readonly #byName: (name: string) => SymbolLink
  #implementations: Implementations

  constructor(program: Program) {
    this.#program = program
    this.#implementations = new Implementations(program)
    this.#byName = indexCandidatesByName(
      program.units.map(({ facts }) => facts),
      ({ kind, hasBody, wrapsFunction }) =>
        kind === 'method' ? hasBody === true : kind === 'field' && wrapsFunction === true,
    )
  }

  /** Drops cached links, so that the solver notices when a relinked file depends on a cycle. */
  forgetLinks(): void {
    this.#implementations = new Implementations(this.#program)
    for (const { classes } of this.#program.units) for (const type of classes) type.link = undefined
  }

  link(unit: Unit, site: CallSite, callee: TermId): SymbolLink | null {
    const link = this.#link(unit, site, callee)
    if (!link || (link.targets.length > 0 && !link.byName)) return link
    return this.#program.withOrigin(link, originOf(this.#program, unit, callee))
  }

  #link(unit: Unit, site: CallSite, callee: TermId): SymbolLink | null {
    const value = this.#program.value(unit, callee)
    const term = unit.facts.detail.terms[callee]
    const receiver = term[0] === 'attribute' ? this.#program.value(unit, term[1]) : undefined

    if (site.kind === 'reference') {
      const functions = optionsOf(value).filter(({ kind }) => kind === 'function')
      if (functions.length === 0) return null
      return value.kind === 'function'
        ? this.#function(value, receiver)
        : this.#candidates(functions, receiver)
    }

    switch (value.kind) {
      case 'function':
        return this.#function(value, receiver)
      case 'class':
        return (value.link ??= this.#construction(value))
      case 'external':
      case 'foreign attribute':
        return EXTERNAL
      default:
        return this.#uncertain(value, receiver, site.name)
    }
  }

  #function(callee: FunctionValue, receiver: Value | undefined): SymbolLink {
    // `super().m()` runs the base's own body, even if that is marked abstract.
    const isDirect = receiver?.kind === 'super' && callee.symbol.hasBody
    if (callee.detail?.abstract && !isDirect) return this.#implementations.of(callee, receiver)
    return (callee.link ??= resolvedTo(callee.ref))
  }

  #construction(type: ClassValue): SymbolLink {
    const initializer = classMember(this.#program, type, '__init__')
    const link = resolvedTo(type.ref)
    return initializer.kind === 'function' ? { ...link, initializer: initializer.ref } : link
  }

  #uncertain(value: Value, receiver: Value | undefined, name: string): SymbolLink {
    if (receiver === UNKNOWN) return this.#byName(name)

    const options = optionsOf(value)
    if (options.every(({ kind }) => kind === 'external' || kind === 'foreign attribute')) {
      return EXTERNAL
    }

    const known = this.#candidates(options, receiver)
    if (!receiver || !this.#mayHaveAnyMethod(receiver, name)) return known

    const byName = this.#byName(name)
    const isCovered = options.every(
      (it) => !isDefinition(it) || (it.symbol.kind === 'method' && it.symbol.name === name),
    )
    return isCovered && byName !== UNRESOLVED ? byName : known
  }

  /** A module that lacks a name, or a field that holds a callback, is no unknown receiver. */
  #mayHaveAnyMethod(receiver: Value, name: string): boolean {
    return optionsOf(receiver).some((option) => {
      if (option.kind === 'module' || option.kind === 'record') return false
      if (option.kind === 'instance' && hasMember(this.#program, option.type, name)) return false
      return attributeOf(this.#program, option, name) === UNKNOWN
    })
  }

  #candidates(options: Value[], receiver: Value | undefined): SymbolLink {
    const targets = new Set<SymbolRef>()
    for (const option of options) {
      for (const target of this.#targetsOf(option, receiver)) targets.add(target)
    }
    return targets.size > 0 ? { status: 'ambiguous', targets: [...targets] } : UNRESOLVED
  }

  #targetsOf(callee: Value, receiver: Value | undefined): readonly SymbolRef[] {
    if (callee.kind === 'function') return this.#function(callee, receiver).targets
    if (callee.kind === 'class') return [callee.ref]
    return callee.kind === 'some class' && callee.type.kind === 'class' ? [callee.type.ref] : []
  }
}
