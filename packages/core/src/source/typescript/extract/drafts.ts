/** Terms while a file is being read. They refer to each other directly, and may still grow. */
import type * as terms from '../terms.ts'
import type { Meaning, Scope } from './scope.ts'

/** A name, looked up once the whole file is read, because declarations are hoisted. */
export interface NameDraft {
  is: 'name'
  name: string
  meaning: Meaning
  scope: Scope
}

/** The interface breaks the cycle that a type alias may not have. */
export interface Draft {
  is: terms.Term['is'] | 'name'
  /** Its position in the table, once it has one. */
  id?: terms.TermId
}

export type DraftTerm = terms.Term<Draft> | NameDraft
export type ShapeDraft = terms.ShapeTerm<Draft>
export type ClassDraft = terms.ClassTerm<Draft>
export type FunctionDraft = terms.FunctionTerm<Draft>
export type SignatureDraft = terms.SignatureTerm<Draft>
export type HolderDraft = terms.HolderTerm<Draft>
export type NamespaceDraft = terms.NamespaceTerm<Draft>

/** Stands for a term that is known only later. */
export interface Slot {
  is: 'same'
  of: Draft
}

export const UNKNOWN: Draft = { is: 'unknown' }
export const NOTHING: Draft = { is: 'nothing' }
export const PRIMITIVE: Draft = { is: 'primitive' }
export const EXTERNAL: Draft = { is: 'external' }

export function draft(term: DraftTerm): Draft {
  return term
}

export function termOf(value: Draft): DraftTerm {
  return value as DraftTerm
}

export function slot(): Slot {
  return { is: 'same', of: UNKNOWN }
}

export function member(of: Draft, name: string): Draft {
  return draft({ is: 'member', of, name })
}

export function oneOf(is: 'union' | 'branches', all: Draft[]): Draft {
  const options = all.filter((option) => option !== NOTHING)
  if (options.length === 0) return NOTHING
  return options.length === 1 ? options[0] : draft({ is, options })
}

export function allOf(parts: Draft[]): Draft {
  return parts.length === 1 ? parts[0] : draft({ is: 'all', parts })
}

export function emptyShape(form: ShapeDraft['form']): ShapeDraft {
  return { is: 'shape', form, members: [] }
}

export const MAX_ALIASES = 16

/** What a name or a variable stands for, as far as this file alone says. */
export function localValue(value: Draft): DraftTerm {
  let term = termOf(value)

  for (let step = 0; step < MAX_ALIASES; step++) {
    let next: Draft | undefined
    if (term.is === 'name') next = term.scope.find(term.name, term.meaning)?.values[0]
    else if (term.is === 'holder') next = term.value
    else if (term.is === 'same') next = term.of

    if (!next) break
    term = termOf(next)
  }

  return term
}
