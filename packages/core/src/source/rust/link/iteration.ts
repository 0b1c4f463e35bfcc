/** What iterating over a value gives, and which of the project's types do the iterating. */
import { type Scope, type Type, UNKNOWN } from './definitions.ts'
import type { Program } from './program.ts'
import { isRange, ITERATOR, stdItemOf } from './std-results.ts'
import {
  type Bindings,
  headOf,
  isStd,
  stdType,
  substitute,
  unify,
  withoutReferences,
} from './type.ts'

/** An associated type of the impl of a standard trait for `type`. Nothing if there is no such impl. */
export function associatedOf(
  program: Program,
  type: Type,
  trait: string,
  name: string,
): Type | undefined {
  for (const impl of program.impls.implsOf(headOf(type))) {
    const bindings: Bindings = new Map()
    if (impl.trait !== trait || impl.isBlanket || !unify(impl.type, type, bindings)) continue
    return substitute(program.types.associated(impl.scope!, name), bindings)
  }
  return undefined
}

/** Any iterator as one of the standard library's. Nothing if it is not known to be an iterator. */
export function asIterator(program: Program, outer: Type, scope: Scope): Type | undefined {
  const inner = withoutReferences(outer)
  const type = isStd(inner, 'Box') ? (inner.args[0] ?? UNKNOWN) : inner
  if (isStd(type, ITERATOR)) return type
  if (isRange(type)) return stdType(ITERATOR, stdItemOf(type))

  const item =
    type.kind === 'named'
      ? associatedOf(program, type, 'Iterator', 'Item')
      : program.types
          .writtenBounds(type, scope)
          .find(({ trait }) => typeof trait === 'string' && /^(?!Into)\w*Iterator$/.test(trait))
          ?.yields
  return item && stdType(ITERATOR, item)
}

export function itemOf(program: Program, type: Type, scope: Scope): Type {
  if (withoutReferences(type).kind === 'named') {
    const item = associatedOf(program, type, 'IntoIterator', 'Item')
    if (item) return item
  }
  const bound = program.types
    .writtenBounds(type, scope)
    .find(({ trait }) => trait === 'IntoIterator')
  return bound?.yields ?? stdItemOf(asIterator(program, type, scope) ?? type)
}
