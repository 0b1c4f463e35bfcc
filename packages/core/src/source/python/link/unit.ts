import type { SymbolIndex } from '../../facts.ts'
import type { SymbolRef } from '../../links.ts'
import type { ClassDetail, FunctionDetail, Global, Member, PythonFacts } from '../detail.ts'
import type { InnerEdit } from './face.ts'
import type { Lazy } from './lazy.ts'
import type { Imported } from './modules.ts'
import type { StarIndex } from './stars.ts'
import type { ClassValue, FunctionValue, StoreRef, Value } from './values.ts'

/** A file. What it says itself is kept; what depends on other files is `reset`. */
export class Unit {
  facts: PythonFacts
  readonly globals = new Map<string, Global>()
  readonly imported = new Map<string, Imported>()
  readonly classes: ClassValue[]
  readonly #definitions: (FunctionValue | ClassValue | undefined)[] = []
  /** What each term stands for. */
  values: (Lazy<Value> | undefined)[]
  /** What each name at the top of the module stands for, if anything. */
  lookups?: Map<string, Lazy<Value | undefined>>
  /** Where each name at the top of the module is defined, if in the project. */
  origins?: Map<string, Lazy<SymbolRef | undefined>>
  /** What other modules assign to its variables. */
  stores?: Map<string, StoreRef[]>
  stars?: StarIndex
  /** The names in `__all__`. */
  listed?: Set<string>

  constructor(facts: PythonFacts) {
    this.facts = facts
    this.values = facts.detail.terms.map(() => undefined)
    for (const global of facts.detail.globals) this.globals.set(global.name, global)
    for (const detail of facts.detail.functions) this.#addFunction(detail.symbol, detail)
    this.classes = facts.detail.classes.map((detail) => this.#addClass(detail))
  }

  /** A named lambda has no detail of its own. */
  definition(index: SymbolIndex): FunctionValue | ClassValue {
    return this.#definitions[index] ?? this.#addFunction(index, undefined)
  }

  /** Drops every result that an assignment from outside could change. */
  forgetValues(): void {
    this.values.fill(undefined)
    this.lookups = undefined
    for (const type of this.classes) type.lookups = undefined
  }

  /** Drops what it knows of names that some module has gained or lost. */
  forgetNames(names: Set<string>): void {
    this.stars = undefined
    for (const name of names) {
      this.lookups?.delete(name)
      this.origins?.delete(name)
    }
  }

  /** Values are compared by identity, so those of the face must stay the same objects. */
  edit(facts: PythonFacts, { keptSymbols, earlierTerms }: InnerEdit): void {
    const { terms, globals, functions, classes } = facts.detail
    this.facts = facts
    this.values = terms.map((_, id) => {
      const lazy = earlierTerms.has(id) ? this.values[earlierTerms.get(id)!] : undefined
      return lazy?.state === 'new' ? undefined : lazy
    })

    this.globals.clear()
    for (const global of globals) this.globals.set(global.name, global)

    this.#definitions.splice(keptSymbols)
    for (const kept of this.#definitions) if (kept) kept.symbol = facts.symbols[kept.ref.index]
    for (const detail of functions) {
      ;(this.definition(detail.symbol) as FunctionValue).detail = detail
    }
    for (const [at, { bases, members }] of classes.entries()) {
      Object.assign(this.classes[at], { bases, members: byName(members) })
    }
  }

  reset(): void {
    this.forgetValues()
    this.origins = this.stores = this.stars = undefined
    for (const type of this.classes) {
      type.order = type.stores = type.link = undefined
      type.subclasses.length = 0
    }
  }

  #addFunction(index: SymbolIndex, detail: FunctionDetail | undefined): FunctionValue {
    const { file, symbols } = this.facts
    const symbol = symbols[index]
    const ref = { file, index }
    return (this.#definitions[index] = { kind: 'function', unit: this, symbol, ref, detail })
  }

  #addClass({ symbol: index, bases, members }: ClassDetail): ClassValue {
    const { file, symbols } = this.facts
    const type = {
      kind: 'class',
      unit: this as Unit,
      symbol: symbols[index],
      ref: { file, index },
      bases,
      members: byName(members),
      subclasses: [] as ClassValue[],
    } as ClassValue
    type.instance = { kind: 'instance', type }
    return (this.#definitions[index] = type)
  }
}

function byName(members: Member[]): Map<string, Member> {
  return new Map(members.map((member) => [member.name, member]))
}
