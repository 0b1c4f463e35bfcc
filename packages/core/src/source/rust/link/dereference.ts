import { type Type, UNKNOWN } from './definitions.ts'
import type { Impls } from './impls.ts'
import { BORROWED_FORMS, POINTERS } from './std.ts'
import { stdType } from './type.ts'

/** `Deref` impls may form a cycle. */
export const MOST_DEREFERENCES = 16

/** The type of `*value`: `undefined` if there is none, and `UNKNOWN` if there may be one. */
export function dereference(type: Type, impls: Impls): Type | undefined {
  switch (type.kind) {
    case 'reference':
      return type.to
    case 'named':
      return impls.derefTarget(type)
    case 'foreign': {
      // A dependency's wrapper may implement `Deref`.
      if (!type.isStd) return type.args.every(isPlainForeign) ? undefined : UNKNOWN
      if (POINTERS.has(type.name)) return type.args[0] ?? UNKNOWN
      if (type.name === 'Vec' || type.name === '[;]') return stdType('[]', ...type.args)
      const borrowed = BORROWED_FORMS.get(type.name)
      return borrowed ? stdType(borrowed) : undefined
    }
    default:
      return UNKNOWN
  }
}

function isPlainForeign(type: Type): boolean {
  return type.kind === 'foreign' && type.args.length === 0
}
