/** What the linker can know about an expression. */
import type { SourceSymbol } from '../../facts.ts'
import type { SymbolLink, SymbolRef } from '../../links.ts'
import type { FunctionDetail, Member, TermId } from '../detail.ts'
import type { Lazy } from './lazy.ts'
import type { Unit } from './unit.ts'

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
  order?: Lazy<Order>
  lookups?: Map<string, Lazy<Value>>
}

export interface InstanceValue {
  kind: 'instance'
  type: ClassValue
}

/** The classes in which an attribute is looked for, in order. A base that we cannot see is one too. */
export interface Order {
  first: Value
  rest: Order | undefined
}

export interface ModuleValue {
  kind: 'module'
  /** Where its submodules are. */
  path: string
  /** The names of its submodules. */
  children: ReadonlySet<string> | undefined
  /** A namespace package has no file. */
  unit: Unit | undefined
}

export type Value =
  | FunctionValue
  | ClassValue
  | InstanceValue
  | ModuleValue
  | { kind: 'unknown' | 'none' }
  /** Something that a dependency or the standard library names, such as `os.path.join`. */
  | { kind: 'external'; name: string }
  /** An instance of a built-in class or of a library's, and an attribute of such an instance. */
  | { kind: 'builtin object' | 'library object' | 'foreign attribute' }
  /** The type `type[A]`, and a value of it: `A` or any subclass. */
  | { kind: 'class type' | 'some class'; type: Value }
  | { kind: 'super'; type: ClassValue }
  | { kind: 'awaitable'; result: Value }
  | { kind: 'record'; fields: Map<string, Value> }
  | { kind: 'either'; options: Value[] }
  | { kind: 'narrowed'; declared: Value; hints: Value[] }

export const UNKNOWN: Value = { kind: 'unknown' }
export const NONE: Value = { kind: 'none' }
export const BUILTIN_OBJECT: Value = { kind: 'builtin object' }
export const LIBRARY_OBJECT: Value = { kind: 'library object' }
export const FOREIGN_ATTRIBUTE: Value = { kind: 'foreign attribute' }

/** More possibilities than this say nothing useful, and would make long chains quadratic. */
const MAX_OPTIONS = 64

/** One of some values. `None` has no methods to call, so it is left out beside any other. */
export function join(values: readonly Value[]): Value {
  if (values.length === 1) return values[0]

  const distinct = new Set(values.flatMap(optionsOf))
  if (distinct.size > 1) distinct.delete(NONE)
  const options = [...distinct]
  if (options.length > MAX_OPTIONS) return UNKNOWN
  return options.length > 1 ? { kind: 'either', options } : (options[0] ?? UNKNOWN)
}

export function optionsOf(value: Value): Value[] {
  if (value.kind === 'narrowed') return [...optionsOf(value.declared), ...value.hints]
  return value.kind === 'either' ? value.options : [value]
}

/** A declared value, which the code may show to be one of the project's more special things. */
export function narrow(declared: Value, values: readonly Value[]): Value {
  if (declared === UNKNOWN || values.length === 0) return declared

  const known = optionsOf(declared)
  const hints = values.flatMap(optionsOf).filter((it) => isOwn(it) && !known.includes(it))
  if (hints.length === 0) return declared
  if (declared.kind !== 'instance') return join([declared, ...hints])
  return hints.length > MAX_OPTIONS ? UNKNOWN : { kind: 'narrowed', declared, hints }
}

function isOwn({ kind }: Value): boolean {
  return kind === 'instance' || kind === 'class' || kind === 'function'
}

export function isDefinition(value: Value): value is FunctionValue | ClassValue {
  return value.kind === 'function' || value.kind === 'class'
}
