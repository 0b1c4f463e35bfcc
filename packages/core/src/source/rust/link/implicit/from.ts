/** The `From` or `TryFrom` that turns one type into another. */
import { cached, groupBy } from '../../../../util/index.ts'
import type { StepIndex } from '../../detail.ts'
import { type Type, UNKNOWN } from '../definitions.ts'
import type { Impl } from '../impls.ts'
import type { Program } from '../program.ts'
import { ANY_TYPE, type Head, headOf, isStd, stdType, unify, withoutReferences } from '../type.ts'
import { isSeenBy } from '../visibility.ts'
import type { Collector, Occasion } from './collector.ts'
import { hasLibraryDerive, methodsOf } from './trait-runs.ts'

/** Expected of a value that may have any type but one of the project. */
export const OF_LIBRARY = stdType('a library type')
/** Expected of an error where the result's type is not stated. */
export const ANY_ERROR = stdType('an error')
/** An error of unknown type that a library gives, and so is no mere text. */
export const LIBRARY_ERROR = stdType('a library error')

type Conversion = 'From' | 'TryFrom'

const indexSources = cached(({ impls, types }: Program) => {
  const sourceOf = cached(({ scope }: Impl): Type => {
    const written = scope!.outline.impl!.trait!.args?.[0]
    return written ? types.resolve(written, scope!) : UNKNOWN
  })
  const all = [...impls.implsOfTrait('From'), ...impls.implsOfTrait('TryFrom')]
  return { sourceOf, bySource: groupBy(all, (impl) => headOf(sourceOf(impl))) }
})

/** `source` is the type of the value `of`, or of its error. Either type may be unknown. */
export function addConversion(
  found: Collector,
  occasion: Occasion,
  trait: Conversion,
  of: StepIndex,
  source: Type,
  target: Type,
): void {
  const { program, values } = found
  if (!program.traitRuns.isWritten(trait)) return
  if (target === UNKNOWN || target === OF_LIBRARY || target === ANY_ERROR) {
    return addToAnyType(found, occasion, trait, of, source, target)
  }
  const isSame =
    source.kind === 'named' && target.kind === 'named' && source.definition === target.definition
  if (isSame && source.args.length === 0) return

  const { sourceOf } = indexSources(program)
  const hints = values.hints(of)
  const fitting = program.impls.implsOf(headOf(target)).filter((impl) => {
    if (impl.trait !== trait || !unify(impl.type, target, new Map())) return false
    if (isKnown(source)) return unify(sourceOf(impl), source, new Map())
    const from = withoutReferences(sourceOf(impl))
    return from.kind === 'named' ? hints.includes(from.definition) : mayBe(source, from)
  })

  // With one impl that fits, code that compiles means that one, unless a macro made another.
  const isOnlyWay =
    hints.length === 0 && target.kind === 'named' && !hasLibraryDerive(target.definition)
  const isCertain = occasion.isCertain && !isSame && (isKnown(source) || isOnlyWay)
  found.addOneOf(
    { ...occasion, isCertain },
    target,
    fitting.flatMap((impl) => methodsOf(impl, [])),
  )
  if (fitting.length === 0 && isKnown(source)) {
    found.addMadeByMacros(occasion, trait, [source, target])
  }
}

function addToAnyType(
  found: Collector,
  { at }: Occasion,
  trait: Conversion,
  of: StepIndex,
  source: Type,
  target: Type,
): void {
  const { program, values, unit } = found
  const { sourceOf, bySource } = indexSources(program)
  const [crate] = unit.crates
  const occasion = { at, verb: 'converts', isCertain: false }
  const isWanted = (impl: Impl): boolean =>
    impl.trait === trait &&
    (target === ANY_ERROR
      ? isError(program, impl.type)
      : target === UNKNOWN || impl.type.kind === 'foreign')

  const head = headOf(source)
  if (!isKnown(source) || typeof head === 'string') {
    const fits = (from: Type): boolean =>
      isKnown(source) ? headOf(from) === head : from.kind !== 'named' && mayBe(source, from)
    const key = [headOf(target), head].filter((one) => typeof one === 'string').join()
    const link = program.traitRuns.ofAnyType(
      crate,
      [trait],
      key,
      (impl) => isWanted(impl) && fits(withoutReferences(sourceOf(impl))),
    )
    found.addShared(
      { ...occasion, verb: 'converts a value' },
      trait === 'From' ? 'from' : 'try_from',
      link,
    )
  }

  const heads: Head[] = withoutReferences(source).kind === 'named' ? [head, ANY_TYPE] : []
  const impls = (isKnown(source) ? heads : values.hints(of)).flatMap(
    (one) => bySource.get(one) ?? [],
  )
  const methods = impls.flatMap((impl) =>
    isWanted(impl) && isSeenBy(crate, impl.scope!) ? methodsOf(impl, []) : [],
  )
  found.addOneOf(occasion, isKnown(source) ? source : UNKNOWN, methods)
  found.addMadeByMacros(occasion, trait, [source])
}

function isError({ impls }: Program, type: Type): boolean {
  if (type.kind !== 'named') return false
  const { name, derives = [] } = type.definition.item
  return (
    /Err|Fail/.test([name, ...derives].join()) ||
    impls.implsOf(type.definition).some(({ trait }) => trait === 'error::Error')
  )
}

function isKnown(source: Type): boolean {
  return withoutReferences(source) !== UNKNOWN && source !== LIBRARY_ERROR
}

function mayBe(source: Type, from: Type): boolean {
  return source !== LIBRARY_ERROR || !isStd(from, 'str', 'String')
}
