/** Terms while a file is being read: they refer to each other directly, not by id, and may change. */
import type { SymbolIndex } from '../../facts.ts'
import type * as terms from '../terms.ts'

/** A name, looked up once the whole file is read, because declarations are hoisted. */
export interface RawName {
  is: 'name'
  name: string
  meaning: Meaning
  scope: { find(name: string, meaning: Meaning): Resolved | undefined }
}

/** What a lookup tells of a name. `Binding` in scope.ts describes each field. */
interface Resolved {
  readonly values: readonly RawTerm[]
  readonly symbol?: SymbolIndex
  readonly wraps: boolean
  readonly received: boolean
  meaning(meaning: Meaning): RawTerm
}

/** Any raw term. It is an interface because a type alias may not refer to itself. */
export interface RawTerm {
  is: terms.Term['is'] | 'name'
  /** Its position in the table, once it has one. */
  id?: terms.TermId
}

export type RawVariant = terms.Term<RawTerm> | RawName
export type RawShape = terms.ShapeTerm<RawTerm>
export type RawClass = terms.ClassTerm<RawTerm>
export type RawFunction = terms.FunctionTerm<RawTerm>
export type RawSignature = terms.SignatureTerm<RawTerm>
export type RawHolder = terms.HolderTerm<RawTerm>
export type RawNamespace = terms.NamespaceTerm<RawTerm>

/** Stands for a term that is known only later. */
export interface Placeholder {
  is: 'same'
  of: RawTerm
}

export const UNKNOWN: RawTerm = { is: 'unknown' }
export const NOTHING: RawTerm = { is: 'nothing' }
export const PRIMITIVE: RawTerm = { is: 'primitive' }
export const EXTERNAL: RawTerm = { is: 'external' }

export function raw(term: RawVariant): RawTerm {
  return term
}

export function termOf(value: RawTerm): RawVariant {
  return value as RawVariant
}

export function placeholder(): Placeholder {
  return { is: 'same', of: UNKNOWN }
}

export function member(of: RawTerm, name: string): RawTerm {
  return raw({ is: 'member', of, name })
}

export function oneOf(is: 'union' | 'branches', all: RawTerm[]): RawTerm {
  const options = all.filter((option) => option !== NOTHING)
  if (options.length === 0) return NOTHING
  return options.length === 1 ? options[0] : raw({ is, options })
}

export function allOf(parts: RawTerm[]): RawTerm {
  return parts.length === 1 ? parts[0] : raw({ is: 'all', parts })
}

export function emptyShape(form: RawShape['form']): RawShape {
  return { is: 'shape', form, members: [] }
}

export const MAX_ALIASES = 16

/** What a name or a variable stands for, as far as this file alone says. */
export function localValue(value: RawTerm): RawVariant {
  let term = termOf(value)

  for (let step = 0; step < MAX_ALIASES; step++) {
    let next: RawTerm | undefined
    if (term.is === 'name') next = term.scope.find(term.name, term.meaning)?.values[0]
    else if (term.is === 'holder') next = term.value
    else if (term.is === 'same') next = term.of

    if (!next) break
    term = termOf(next)
  }

  return term
}

/** A name may mean three things at once. `namespace` is what stands before a dot in a type. */
export type Meaning = 'value' | 'type' | 'namespace'
