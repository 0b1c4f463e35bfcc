/** What terms evaluate to. */
import type * as terms from '../terms.ts'
import type { Unit } from './unit.ts'

/** What `this` and the type parameters stand for where a type is read. */
export interface Env {
  readonly outer: Env | undefined
  readonly unit: Unit
  readonly parameters?: readonly terms.TermId[]
  readonly args?: TypeArguments
  /** The shape whose `this` is meant, and the receiver that it stands for. */
  readonly shape?: terms.ShapeTerm
  readonly self?: Value
}

/** Evaluated only when needed, because types often mention themselves. */
export interface TypeArguments {
  readonly unit: Unit
  readonly ids: readonly terms.TermId[]
  readonly env: Env | undefined
}

interface Of<Kind, T> {
  readonly kind: Kind
  readonly unit: Unit
  readonly term: T
  readonly env?: Env
}

export type FunctionValue = Of<'function', terms.FunctionTerm>
export type ClassValue = Of<'class', terms.ClassTerm>
export type NamespaceValue = Of<'namespace', terms.NamespaceTerm>

export interface Instance extends Of<'instance', terms.ShapeTerm> {
  /** It is `this`, so it may be an instance of a subtype. */
  readonly isThis?: true
}

/** A value together with the variable or member that it was read from. */
export interface Held extends Of<'held', terms.HolderTerm> {
  readonly value: Value
  /** For an abstract member: the type that was asked for it. */
  readonly receiver?: Instance
}

/** An object of the standard library or of a dependency. */
export interface Library {
  readonly kind: 'library'
  readonly name: string
  readonly args?: TypeArguments
}

export interface Union {
  readonly kind: 'union'
  readonly options: readonly Value[]
  /** A union type, or a variable that is assigned again. Calls on it are never resolved. */
  readonly stated: boolean
}

export type Value =
  /** `foreign` came out of a dependency, so it may still be an object of the project. */
  | { readonly kind: 'unknown' | 'foreign' | 'external' | 'nothing' | 'primitive' }
  /** A member of something unknown. */
  | { readonly kind: 'guess'; readonly name: string; readonly foreign: boolean }
  | { readonly kind: 'libraryMember'; readonly of: Value; readonly name: string }
  /** A function that a library method calls with this first argument. */
  | { readonly kind: 'callback'; readonly argument: Value }
  | { readonly kind: 'promise' | 'array'; readonly of: Value }
  /** `partial`: it lacks some members of its parts, as with `Omit`, and we do not know which. */
  | { readonly kind: 'all'; readonly parts: readonly Value[]; readonly partial?: true }
  | { readonly kind: 'narrowed'; readonly of: Value; readonly to: readonly Value[] }
  | Of<'alias', Extract<terms.Term, { is: 'alias' }>>
  | Of<'typeParameter', Extract<terms.Term, { is: 'typeParameter' }>>
  | FunctionValue
  | ClassValue
  | NamespaceValue
  | Instance
  | Held
  | Library
  | Union

export const UNKNOWN: Value = { kind: 'unknown' }
export const FOREIGN: Value = { kind: 'foreign' }
export const EXTERNAL: Value = { kind: 'external' }
export const NOTHING: Value = { kind: 'nothing' }
export const PRIMITIVE: Value = { kind: 'primitive' }

/** The value itself, wherever it was read from. */
export function plain(value: Value): Value {
  return value.kind === 'held' ? value.value : value
}

export function guess(name: string, foreign = false): Value {
  return { kind: 'guess', name, foreign }
}

const MAX_OPTIONS = 64

/** One of these. Options that all agree become one value, unless the union is `stated`. */
export function unionOf(values: readonly Value[], stated = false): Value {
  const present = values.filter((value) => plain(value).kind !== 'nothing')
  if (present.length <= 1) return present[0] ?? NOTHING

  const options: Value[] = []
  for (const value of present) {
    stated ||= value.kind === 'union' && value.stated

    for (const option of value.kind === 'union' ? value.options : [value]) {
      if (!options.some((other) => isSame(option, other))) options.push(option)
    }
    if (options.length > MAX_OPTIONS) return UNKNOWN
  }

  const isOne = options.length === 1 && !(stated && 'term' in options[0])
  return isOne ? options[0] : { kind: 'union', options, stated }
}

function isSame(a: Value, b: Value): boolean {
  if (a === b) return true
  if (a.kind === 'guess' && b.kind === 'guess') return a.name === b.name && a.foreign === b.foreign
  if (!('term' in a && 'term' in b) || a.term !== b.term) return false
  if (a.kind === 'held' && b.kind === 'held') return a.receiver?.term === b.receiver?.term
  return a.env?.args?.ids === b.env?.args?.ids
}

/** Applies a step to each option of a union. */
export function mapUnion({ options, stated }: Union, step: (option: Value) => Value): Value {
  const result = unionOf(options.map(step), stated)
  return stated && 'term' in result ? { kind: 'union', options: [result], stated } : result
}
