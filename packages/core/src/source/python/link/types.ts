/** The linker's data: files, and the values of their terms. Each refers to the other. */
import type { SourceSymbol, SymbolIndex } from '../../facts.ts'
import type { Origin, SymbolLink, SymbolRef } from '../../links.ts'
import type { Chain } from '../../shared/index.ts'
import type { ClassDetail, FunctionDetail, Global, Member, PythonFacts, TermId } from '../detail.ts'
import type { LocalEdit } from './edits.ts'
import type { Lazy } from './lazy.ts'

/** An assignment from outside, as a position in a file's `stores`. */
export interface StoreRef {
  unit: Unit
  store: number
}

interface Defined {
  unit: Unit
  symbol: SourceSymbol
  ref: SymbolRef
  /** The link of a call to it. */
  link?: SymbolLink
}

export interface FunctionValue extends Defined {
  kind: 'function'
  detail: FunctionDetail | undefined
}

export interface ClassValue extends Defined {
  kind: 'class'
  bases: TermId[]
  members: Map<string, Member>
  instance: InstanceValue
  subclasses: ClassValue[]
  /** What code outside its methods assigns to each attribute. */
  stores?: Map<string, StoreRef[]>
  order?: Lazy<Mro>
  lookups?: Map<string, Lazy<Value>>
}

export interface InstanceValue {
  kind: 'instance'
  type: ClassValue
}

/** The classes in which an attribute is looked for, in order. A base that we cannot see is one too. */
export type Mro = Chain<Value>

export interface ModuleValue {
  kind: 'module'
  /** Where its submodules are. */
  path: string
  /** A namespace package has no file. */
  unit: Unit | undefined
}

/** Something that a dependency or the standard library names, such as `os.path.join`. */
export interface ExternalValue {
  kind: 'external'
  name: string
  traced?: LibraryValue
}

/** A library's own name, an object that the project made with it, or a value of one of its types. */
export interface LibraryValue {
  is: 'named' | 'made' | 'typed'
  origin: Origin
}

export type Value =
  | FunctionValue
  | ClassValue
  | InstanceValue
  | ModuleValue
  | { kind: 'unknown' | 'none' }
  | ExternalValue
  /** An instance of a built-in class or of a library's, and an attribute of such an instance. */
  | { kind: 'builtin object' | 'library object' | 'foreign attribute' }
  /** The type `type[A]`, and a value of it: `A` or any subclass. */
  | { kind: 'class type' | 'some class'; type: Value }
  | { kind: 'super'; type: ClassValue }
  | { kind: 'awaitable'; result: Value }
  | { kind: 'record'; fields: Map<string, Value> }
  | { kind: 'either'; options: Value[] }
  | { kind: 'narrowed'; declared: Value; hints: Value[] }

/** What a specifier may mean. None if it is missing. */
export type Imported = readonly ModuleValue[] | 'external'

/** A module's star imports, by their position. */
export interface StarIndex {
  modules: Value[]
  /** Those that are known to give each name, and those that may give any. */
  byName: Map<string, number[]>
  open: number[]
}

/** One file, with its memoized results. `reset` drops those that depend on other files. */
export class Unit {
  facts: PythonFacts
  readonly globals = new Map<string, Global>()
  readonly imported = new Map<string, Imported>()
  readonly classes: ClassValue[]
  readonly #definitions: (FunctionValue | ClassValue | undefined)[] = []
  /** What each term stands for. */
  values: (Lazy<Value> | undefined)[]
  /** Where each term comes from, if from a library. */
  readonly libraryValues = new Map<TermId, Lazy<LibraryValue | undefined>>()
  /** What each name at the top of the module stands for, if anything. */
  lookups?: Map<string, Lazy<Value | undefined>>
  /** Where each name at the top of the module is defined, if in the project. */
  definedAt?: Map<string, Lazy<SymbolRef | undefined>>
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
    this.libraryValues.clear()
    this.lookups = undefined
    for (const type of this.classes) type.lookups = undefined
  }

  /** Drops what it knows of names that some module has gained or lost. */
  forgetNames(names: Set<string>): void {
    this.stars = undefined
    for (const name of names) {
      this.lookups?.delete(name)
      this.definedAt?.delete(name)
    }
  }

  /** Values are compared by identity, so those of the interface must stay the same objects. */
  edit(facts: PythonFacts, { keptSymbols, earlierTerms }: LocalEdit): void {
    const { terms, globals, functions, classes } = facts.detail
    this.facts = facts
    this.values = terms.map((_, id) => {
      const lazy = earlierTerms.has(id) ? this.values[earlierTerms.get(id)!] : undefined
      return lazy?.state === 'new' ? undefined : lazy
    })

    this.libraryValues.clear()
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
    this.definedAt = this.stores = this.stars = undefined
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
