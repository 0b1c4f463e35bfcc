/** The types whose values can decide which function a call runs. Value flow follows no others. */
import { addTo, cached, reachable } from '../../../../util/index.ts'
import {
  type Definition,
  type Scope,
  type Trait,
  type Type,
  type Unit,
  UNKNOWN,
} from '../definitions.ts'
import type { Impl, Impls } from '../impls.ts'
import { isFunctionTrait } from '../std.ts'
import type { TypeResolver } from '../type-resolver.ts'
import { isStd, partsOf, somePart } from '../type.ts'

/** The standard traits that generic code is followed through, each with its method. */
export const STANDARD_TRAITS = new Map([
  ['Display', 'fmt'],
  ['Debug', 'fmt'],
  ['Iterator', 'next'],
  ['PartialEq', 'eq'],
  ['PartialOrd', 'partial_cmp'],
  ...['Add', 'Sub', 'Mul', 'Div', 'Neg', 'Not'].map(
    (trait) => [trait, trait.toLowerCase()] as const,
  ),
])

/** A call through a trait with more impls keeps them all for its candidates. */
const MOST_IMPLS = 16

export class Carriers {
  /** The structs and enums that hold a function or a trait object, at any depth. */
  readonly #holders: ReadonlySet<Definition>
  readonly #types: TypeResolver
  readonly #impls: Impls

  constructor(types: TypeResolver, impls: Impls, units: readonly Unit[]) {
    this.#types = types
    this.#impls = impls
    const direct: Definition[] = []
    const heldBy = new Map<Definition, Definition[]>()
    for (const shape of units.flatMap(({ definitions }) => definitions)) {
      const holder = shape.item.kind === 'variant' ? shape.scope.owner! : shape
      for (const field of shape.item.fields ?? []) {
        for (const part of partsOf(types.resolve(field.type, holder.inner!))) {
          if (part.kind === 'named') addTo(heldBy, part.definition, holder)
          else if (part.kind === 'parameter' ? this.#runsParameters(holder) : this.#isCode(part)) {
            direct.push(holder)
          }
        }
      }
    }
    this.#holders = reachable(direct, (held) => heldBy.get(held) ?? [])
  }

  isHolder(definition: Definition): boolean {
    return this.#holders.has(definition)
  }

  /** Whether the value decides what a call through the trait runs. A blanket impl is on no type. */
  readonly isFollowedTrait = cached((trait: Definition): boolean => {
    const impls = this.#impls.implsOfTrait(trait)
    const areNamed = impls.every(({ type }) => type.kind === 'named')
    return (
      areNamed &&
      impls.length > 1 &&
      impls.length <= MOST_IMPLS &&
      !this.#impls.macros.mayImplement(trait.item.name)
    )
  })

  isFollowedImpl({ trait, scope }: Pick<Impl, 'trait' | 'scope'>): boolean {
    if (!scope || trait === undefined) return false
    if (typeof trait !== 'string') return this.isFollowedTrait(trait)
    return STANDARD_TRAITS.has(trait) && !scope.outline.impl!.trait!.args
  }

  /** Whether generic code can run code of the type's own. */
  readonly hasMethods = cached((definition: Definition): boolean =>
    this.#impls.implsOf(definition).some((impl) => this.isFollowedImpl(impl)),
  )

  /** An unknown or generic type may be any. */
  mayCarry(type: Type): boolean {
    return somePart(type, this.#carries)
  }

  readonly #carries = (part: Type): boolean => {
    if (part.kind === 'abstract') return part.traits.some((trait) => this.#isDispatching(trait))
    return part === UNKNOWN || part.kind === 'parameter' || this.#holds(part)
  }

  holdsFunctions(type: Type): boolean {
    return somePart(type, (part) => this.#holds(part))
  }

  /** Whether code that takes a value of this type may run the value's impl of a trait. */
  dispatchesOn(type: Type, scope: Scope): boolean {
    return somePart(type, (part) => {
      const traits = part.kind === 'parameter' ? this.#types.boundsOf(part, scope) : []
      return (part.kind === 'abstract' ? part.traits : traits).some((trait) =>
        this.#isDispatching(trait),
      )
    })
  }

  /** How many parameters the function has that a value is or contains. Nothing if it has none. */
  arityIn(type: Type, scope: Scope): number | undefined {
    for (const part of partsOf(type)) {
      if (isStd(part, 'fn')) return part.args.length - 1
      const bound = this.#types
        .writtenBounds(part, scope)
        .find(({ trait }) => isFunctionTrait(trait))
      if (bound) return bound.args.length
    }
    return undefined
  }

  #holds(type: Type): boolean {
    return type.kind === 'named' ? this.#holders.has(type.definition) : this.#isCode(type)
  }

  #isCode(type: Type): boolean {
    return type.kind === 'abstract'
      ? type.traits.some((trait) => this.#isRun(trait))
      : isStd(type, 'fn')
  }

  #isRun(trait: Trait): boolean {
    return typeof trait === 'string' ? isFunctionTrait(trait) : this.isFollowedTrait(trait)
  }

  #isDispatching(trait: Trait): boolean {
    return this.#isRun(trait) || (typeof trait === 'string' && STANDARD_TRAITS.has(trait))
  }

  /** Whether a generic type, or one of its impls, has a bound that lets it run what it holds. */
  #runsParameters(definition: Definition): boolean {
    const scopes = [definition.inner, ...this.#impls.implsOf(definition).map(({ scope }) => scope)]
    return scopes.some((scope) =>
      scope?.outline.bounds?.some(([, path]) => this.#isRun(this.#types.trait(path, scope))),
    )
  }
}
