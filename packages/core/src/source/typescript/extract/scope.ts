import type { SymbolIndex } from '../../facts.ts'
import { allOf, type Meaning, oneOf, raw, type RawTerm, UNKNOWN } from './raw-terms.ts'

/** A value that is tested against more classes than this may as well be anything. */
const MOST_TESTS = 64

/** Everything that one scope declares under one name. */
export class Binding {
  /** The initial value, and each later assignment. */
  readonly values: RawTerm[] = []
  declaredType?: RawTerm
  /** Declarations of the name as a type, and as a namespace. Several merge. */
  types?: RawTerm[]
  namespaces?: RawTerm[]
  /** What the blocks of those namespaces export, by name. */
  blockExports?: Map<string, Binding[]>
  /** The instances that `instanceof` tests it against. */
  tests?: RawTerm[]
  /** The definition that a call runs, if the value leads to no other. */
  symbol?: SymbolIndex
  /** Every symbol that is exported with the name. */
  symbols?: SymbolIndex[]
  /** It is imported from a package in `libraries/`, which exports it under this name. */
  libraryImport?: { from: string; name: string }
  isValue = false
  isImport = false
  wraps = false
  /** A parameter, loop variable or `catch` binding, whose value comes from elsewhere. */
  received = false
  reassigned = false
  private term?: RawTerm
  private typeTerm?: RawTerm

  has(meaning: Meaning): boolean {
    if (meaning === 'type') return this.types !== undefined
    if (this.namespaces) return true
    return meaning === 'value' ? this.isValue : this.isImport
  }

  /** Valid once the whole file is read. */
  meaning(meaning: Meaning): RawTerm {
    if (meaning === 'type') return (this.typeTerm ??= allOf(this.types!))
    return (this.term ??= this.merged())
  }

  private merged(): RawTerm {
    const parts = this.isValue ? [this.held()] : []
    return allOf(this.namespaces ? [...parts, ...this.namespaces] : parts)
  }

  private held(): RawTerm {
    let type = this.declaredType
    let value = this.values.length > 0 ? oneOf('union', this.values) : undefined

    if (this.received) {
      type ??= value ?? UNKNOWN
      value = undefined
    }
    if (this.tests) {
      const of = type ?? value ?? UNKNOWN
      type = this.tests.length > MOST_TESTS ? UNKNOWN : raw({ is: 'narrowed', of, to: this.tests })
    }

    const varies = this.reassigned || undefined
    if (value && !type && !varies && this.symbol === undefined) {
      return raw({ is: 'same', of: value })
    }

    const { symbol } = this
    const wraps = (this.wraps && !this.reassigned) || undefined
    return raw({ is: 'holder', symbol, type, value, wraps, varies })
  }
}

export class Scope {
  bindings?: Map<string, Binding>
  readonly parent: Scope | undefined
  /** Where `var` declares. */
  readonly hoisting: Scope
  /** The body of `with`, where any name may be a property. */
  dynamic = false
  /** The blocks of one namespace see each other's exports. */
  blockExports?: Map<string, Binding[]>

  /** For a function's body: a `var` that repeats a parameter's name is that parameter. */
  parameters?: Scope

  constructor(parent?: Scope, kind: 'block' | 'function' = 'block') {
    this.parent = parent
    this.hoisting = parent && kind === 'block' ? parent.hoisting : this
  }

  declare(name: string): Binding {
    this.bindings ??= new Map()
    let binding = this.bindings.get(name)
    if (!binding) this.bindings.set(name, (binding = new Binding()))
    return binding
  }

  declareValue(name: string, value?: RawTerm): Binding {
    if (this.parameters?.bindings?.get(name)?.isValue) {
      return this.parameters.declareValue(name, value)
    }

    const binding = this.declare(name)
    binding.isValue = true
    if (value && binding.values.push(value) > 1) binding.reassigned = true
    return binding
  }

  declareType(name: string, type: RawTerm): Binding {
    const binding = this.declare(name)
    ;(binding.types ??= []).push(type)
    return binding
  }

  find(name: string, meaning: Meaning): Binding | undefined {
    return findBinding(this, name, meaning)
  }

  /** Unlike `find`, this works during the walk, when imports have no value yet. */
  findImport(name: string): Binding | undefined {
    const binding = this.find(name, 'namespace')
    const nearest = this.find(name, 'value')
    return !nearest || nearest === binding ? binding : undefined
  }

  refer(name: string, meaning: Meaning = 'value'): RawTerm {
    return raw({ is: 'name', name, meaning, scope: this })
  }
}

function findBinding(start: Scope, name: string, meaning: Meaning): Binding | undefined {
  for (let scope: Scope | undefined = start; scope; scope = scope.parent) {
    const binding = scope.bindings?.get(name)
    if (binding?.has(meaning)) return binding

    const shared = scope.blockExports?.get(name)?.find((each) => each.has(meaning))
    if (shared) return shared

    if (scope.dynamic) return new Scope().declareValue(name, UNKNOWN)
  }
  return undefined
}
