import type { SymbolIndex } from '../../facts.ts'
import type { TermId } from '../detail.ts'

export interface Variable {
  values: TermId[]
  type?: TermId
  symbol?: SymbolIndex
  /** Its values so far are all `@overload` signatures. */
  overloaded?: boolean
  /** For the first parameter of a method: the body of the class. */
  receiverOf?: Scope
  starsBefore?: number
  /** What its uses stand for, once the whole file is read. */
  term?: TermId
}

export type ScopeKind = 'module' | 'class' | 'function' | 'comprehension' | 'type parameters'

export class Scope {
  readonly kind: ScopeKind
  readonly parent: Scope | undefined
  /** The nearest symbol around the code. */
  readonly symbol: SymbolIndex
  /** The symbol that calls in here are made from. */
  caller: SymbolIndex
  /** The nearest class body, which may be this scope. */
  readonly classBody: Scope | undefined
  readonly variables = new Map<string, Variable>()
  /** The term that stands for each name that is read here. */
  readonly uses = new Map<string, TermId>()
  /** The names declared `global` or `nonlocal`. */
  outerNames?: Map<string, 'global' | 'nonlocal'>
  /** For a class: what its methods assign to their receiver. */
  fields?: Map<string, Variable>
  /** For a class: the names of its `def` statements, which are known before its fields. */
  methodNames?: Set<string>
  /** For a function whose result is worth knowing: what it returns. */
  returned?: TermId[]
  yields = false

  constructor(kind: ScopeKind, parent: Scope | undefined, symbol: SymbolIndex, caller = symbol) {
    this.kind = kind
    this.parent = parent
    this.symbol = symbol
    this.caller = caller
    this.classBody = kind === 'class' ? this : parent?.classBody
  }

  variable(name: string): Variable {
    return variableIn(this.variables, name)
  }
}

export function variableIn(variables: Map<string, Variable>, name: string): Variable {
  let variable = variables.get(name)
  if (!variable) variables.set(name, (variable = { values: [] }))
  return variable
}

/** The function's variable that a name means, if any. Class bodies enclose nothing. */
export function findLocal(start: Scope, name: string): Variable | undefined {
  for (let scope = start; scope.parent; scope = scope.parent) {
    if (scope.kind === 'class') continue

    const declared = scope.outerNames?.get(name)
    if (declared === 'global') return undefined
    const variable = declared ? undefined : scope.variables.get(name)
    if (variable) return variable
  }
  return undefined
}

export function enclosingFunction(start: Scope): Scope {
  let scope = start
  while (scope.kind === 'comprehension') scope = scope.parent!
  return scope
}
