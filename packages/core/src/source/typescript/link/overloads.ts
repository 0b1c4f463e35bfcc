import type { CallTerm, SignatureTerm, TermId } from '../terms.ts'
import type { Env, TypeArguments, Unit, Value } from './types.ts'

export interface Signature {
  unit: Unit
  term: SignatureTerm
  env: Env | undefined
}

export interface Call {
  is: CallTerm['is']
  count?: number
  args?: TypeArguments
  selector?: () => Value
}

/** Each is compared with each. Keeping them all only leaves the result less certain. */
const MOST_COMPARED = 64

/** The overloads that the compiler might choose, judged without the types of the arguments. */
export function possibleOverloads(all: Signature[], { count, args }: Call): Signature[] {
  if (all.length === 1 || count === undefined) return all

  const fitting = all.filter(({ term }) => takes(term, count, args?.ids.length ?? 0))
  if (fitting.length > MOST_COMPARED) return fitting
  return fitting.filter(
    (later, position) => !fitting.slice(0, position).some((first) => hides(first, later, count)),
  )
}

function takes(signature: SignatureTerm, count: number, typeCount: number): boolean {
  const { required, parameters, rest, typeParameters = [] } = signature
  if (typeCount > typeParameters.length) return false
  return count >= required && (rest === true || count <= parameters.length)
}

/** The first overload that fits wins, so a later one that asks for the same is never chosen. */
function hides(first: Signature, later: Signature, count: number): boolean {
  if (first.unit !== later.unit || count > first.term.parameters.length) return false
  return first.term.parameters
    .slice(0, count)
    .every((id, at) => id === later.term.parameters[at] && isExact(first.unit, id))
}

/** Types that we do not tell apart, such as two literals, share a term. */
function isExact(unit: Unit, id: TermId): boolean {
  const term = unit.terms[id]
  if (term.is === 'union') return term.options.every((option) => isExact(unit, option))
  return term.is === 'primitive' ? term.keyword !== undefined : term.is !== 'unknown'
}
