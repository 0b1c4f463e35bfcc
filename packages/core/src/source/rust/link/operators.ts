/** The impls that an operator may run, and the type that it gives. */
import { type Type, UNKNOWN } from './definitions.ts'
import { dereference, MOST_DEREFERENCES } from './dereference.ts'
import type { Impl } from './impls.ts'
import type { Program } from './program.ts'
import { PRIMITIVES } from './std.ts'
import { isMap, isRange, isSequence } from './std-results.ts'
import {
  type Bindings,
  headOf,
  isStd,
  stdType,
  substitute,
  unify,
  withoutReferences,
} from './type.ts'

const ARITHMETIC = new Map(
  Object.entries({
    '+': 'Add',
    '-': 'Sub',
    '*': 'Mul',
    '/': 'Div',
    '%': 'Rem',
    '&': 'BitAnd',
    '|': 'BitOr',
    '^': 'BitXor',
    '<<': 'Shl',
    '>>': 'Shr',
  }),
)

/** Each with its trait, its method, and the method that this calls unless it is written. */
export const COMPARISONS = new Map<string, [trait: string, ...methods: string[]]>([
  ['==', ['PartialEq', 'eq']],
  ['!=', ['PartialEq', 'ne', 'eq']],
  ['<', ['PartialOrd', 'lt', 'partial_cmp']],
  ['<=', ['PartialOrd', 'le', 'partial_cmp']],
  ['>', ['PartialOrd', 'gt', 'partial_cmp']],
  ['>=', ['PartialOrd', 'ge', 'partial_cmp']],
])

export function traitOfOperator(operator: string, isUnary: boolean): string {
  if (isUnary) return operator === '-' ? 'Neg' : 'Not'
  if (operator === '[]') return 'Index'
  return (
    COMPARISONS.get(operator)?.[0] ??
    ARITHMETIC.get(operator) ??
    `${ARITHMETIC.get(operator.slice(0, -1))}Assign`
  )
}

export interface Overload {
  impl: Impl
  bindings: Bindings
}

/** The written impls of `trait` that fit the operands. One of them at least is the project's type. */
export function overloadsOf(program: Program, trait: string, left: Type, right: Type): Overload[] {
  const { impls, types } = program
  const isOwn = (type: Type): boolean => withoutReferences(type).kind === 'named'
  if (!isOwn(left) && !isOwn(right)) return []

  // `2.0 * vector` is an impl for a number.
  const all =
    left === UNKNOWN
      ? impls
          .implsOfTrait(trait)
          .filter((impl) => !isOwn(impl.type) && impl.scope!.outline.impl!.trait!.args)
      : impls.implsOf(headOf(left)).filter((impl) => impl.trait === trait && impl.scope)
  const fitting = all.flatMap((impl) => {
    const written = impl.scope!.outline.impl!.trait!.args?.[0]
    const stated = written ? types.resolve(written, impl.scope!) : impl.type
    // A comparison borrows its operands, which come without their references.
    const other = trait.startsWith('Partial') ? withoutReferences(stated) : stated
    const bindings: Bindings = new Map()
    return unify(impl.type, left, bindings) && unify(other, right, bindings)
      ? { impl, bindings, other }
      : []
  })
  // An operand without a type is nearly always a literal.
  const withPlain = right === UNKNOWN ? fitting.filter(({ other }) => !isOwn(other)) : []
  return withPlain.length > 0 ? withPlain : fitting
}

export function outputOf({ types }: Program, { impl, bindings }: Overload): Type {
  return substitute(types.associated(impl.scope!, 'Output'), bindings)
}

/** What an operator gives where the project does not overload it. */
export function plainResult(operator: string, left: Type, right: Type): Type {
  if (COMPARISONS.has(operator)) return stdType('bool')
  const type = withoutReferences(left)
  const isPlain = type.kind === 'foreign' && (PRIMITIVES.has(type.name) || type.name === 'String')
  return isPlain && withoutReferences(right).kind !== 'named' ? type : UNKNOWN
}

/** `value[index]`. `passed` gets each type whose own `Deref` runs on the way. */
export function indexed(
  program: Program,
  value: Type,
  index: Type,
  passed: Type[],
): { type: Type; overloads: Overload[] } {
  let type: Type | undefined = value
  for (let count = 0; type && type !== UNKNOWN && count < MOST_DEREFERENCES; count++) {
    const overloads = type.kind === 'reference' ? [] : overloadsOf(program, 'Index', type, index)
    if (overloads.length > 0) {
      return { type: overloads.length === 1 ? outputOf(program, overloads[0]) : UNKNOWN, overloads }
    }
    if (isMap(type)) return { type: type.args[1] ?? UNKNOWN, overloads }
    if (isSequence(type)) {
      // An index of unknown type may be a range, but hardly ever is.

      return {
        type: isRange(index) ? stdType('[]', ...type.args) : (type.args[0] ?? UNKNOWN),
        overloads,
      }
    }
    if (isStd(type, 'str')) return { type, overloads }
    if (type.kind === 'named') passed.push(type)
    type = dereference(type, program.impls)
  }
  return { type: UNKNOWN, overloads: [] }
}
