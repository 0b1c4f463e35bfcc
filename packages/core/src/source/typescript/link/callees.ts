/** From the value that is called to the definitions that may run. */
import type { CallSite, SymbolIndex } from '../../facts.ts'
import type { SymbolLink, SymbolRef } from '../../links.ts'
import type { TermId } from '../terms.ts'
import { initializerOf, isSelection } from './signatures.ts'
import { valueOf } from './term-values.ts'
import type { ClassValue, Held, Unit, Value } from './types.ts'
import { plain, UNKNOWN } from './values.ts'

/** What one file can say of a call. Candidates from the whole project are added later. */
export interface Callees {
  definitions: SymbolLink[]
  /** Abstract members, whose implementations may run. */
  abstract: Held[]
  /** Members of unknown receivers. */
  guesses: (Value & { kind: 'guess' })[]
  /** The value is one of several. */
  varies: boolean
  external: boolean
  unknown: boolean
}

/** The nearest variable or field on the way to a value. It stands in if the value is opaque. */
interface Step {
  value: Value
  holder?: Held
}

export function calleesOf(start: Value, kind: CallSite['kind']): Callees {
  const callees: Callees = {
    definitions: [],
    abstract: [],
    guesses: [],
    varies: false,
    external: false,
    unknown: false,
  }
  const pending: Step[] = [{ value: start }]
  let seen: Set<unknown> | undefined

  for (const step of pending) {
    const { value } = step

    if (value.kind === 'held') {
      if (seen?.has(value.term)) continue
      if (pending.length > 4) (seen ??= new Set()).add(value.term)
      followHolder(value, step.holder, kind, callees, pending)
    } else if (value.kind === 'union') {
      // A variable is the one definition behind a choice among nameless functions.
      const holder = !value.stated && value.options.every(isNameless) ? step.holder : undefined
      callees.varies ||= !holder
      for (const option of holder ? [UNKNOWN] : value.options) {
        pending.push({ value: option, holder })
      }
    } else if (value.kind === 'all') {
      pending.push({ value: value.parts[0], holder: step.holder })
    } else {
      addValue(step, kind, callees)
    }
  }

  return callees
}

function followHolder(
  held: Held,
  outer: Held | undefined,
  kind: CallSite['kind'],
  callees: Callees,
  pending: Step[],
): void {
  const { unit, term } = held
  const holder = term.symbol === undefined ? outer : held
  if (term.varies) callees.varies = true

  if (term.abstract) {
    callees.abstract.push(held)
  } else if (term.wraps && isSelection(unit, term.value)) {
    pending.push({ value: valueOf(unit, term.value!) })
  } else if (term.wraps) {
    const isGetter = unit.facts.symbols[term.symbol!].kind === 'getter'
    // A call runs what a getter returns, and the getter stands in only if that has no name.
    if (isGetter) pending.push({ value: held.value, holder: held })
    else callees.definitions.push(unit.linkTo(term.symbol!))
  } else if (term.value === undefined) {
    callees.unknown = true
  } else if (term.type !== undefined && !term.varies && isCallResult(unit, term.value)) {
    // Its declared type hides which function the call returned.
    addValue({ value: UNKNOWN, holder }, kind, callees)
  } else {
    pending.push({ value: valueOf(unit, term.value), holder: term.varies ? undefined : holder })
  }
}

function isCallResult({ terms }: Unit, id: TermId): boolean {
  const term = terms[id]
  const isCast = term.is === 'holder' && term.symbol === undefined && term.value !== undefined
  return (isCast ? terms[term.value!] : term).is === 'call'
}

function addValue({ value, holder }: Step, kind: CallSite['kind'], callees: Callees): void {
  if (value.kind === 'function' && value.term.symbol !== undefined) {
    callees.definitions.push(value.unit.linkTo(value.term.symbol))
  } else if (value.kind === 'class' && value.term.symbol !== undefined) {
    if (kind !== 'reference') callees.definitions.push(classLink(value, value.term.symbol, kind))
  } else if (value.kind === 'external' || value.kind === 'libraryMember') {
    callees.external = true
  } else if (value.kind === 'guess') {
    callees.guesses.push(value)
  } else if (holder && value.kind !== 'nothing' && (kind !== 'reference' || isFunction(holder))) {
    callees.definitions.push(holder.unit.linkTo(holder.term.symbol!))
  } else if (value.kind === 'foreign' || value.kind === 'primitive') {
    callees.external = true
  } else {
    callees.unknown = true
  }
}

function isNameless(value: Value): boolean {
  return value.kind === 'function' && value.term.symbol === undefined
}

export function isFunction(value: Value): boolean {
  return plain(value).kind === 'function'
}

/** `super()` and a class component run the constructor, and `new` makes the type. */
function classLink(value: ClassValue, symbol: SymbolIndex, kind: CallSite['kind']): SymbolLink {
  const link = value.unit.linkTo(symbol)
  const constructor = initializerOf(value)
  if (!constructor) return link

  const initializer = constructor.unit.linkTo(constructor.term.symbol!)
  return kind === 'construct' ? { ...link, initializer: initializer.targets[0] } : initializer
}

/** The declaration that a name leads to, without following what it holds. */
export function definitionOf(named: Value): SymbolRef | undefined {
  let value = named
  while (value.kind === 'all') value = value.parts[0]
  if (value.kind === 'held' && value.term.symbol === undefined) value = value.value

  if (!('term' in value) || !('symbol' in value.term)) return undefined
  return refTo(value.unit, value.term.symbol)
}

export function refTo(unit: Unit, symbol: SymbolIndex | undefined): SymbolRef | undefined {
  return symbol === undefined ? undefined : unit.ref(symbol)
}
