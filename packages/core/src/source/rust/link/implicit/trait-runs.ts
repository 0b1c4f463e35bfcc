/** The project's code that runs when a standard trait is used on a type: its own, or its parts'. */
import { cached } from '../../../../util/index.ts'
import type { SymbolLink, SymbolRef } from '../../../links.ts'
import type { WrittenType } from '../../detail.ts'
import {
  type AbstractType,
  type Crate,
  type Definition,
  type ForeignType,
  type NamedType,
  refOf,
  type Trait,
  type Type,
  UNKNOWN,
} from '../definitions.ts'
import { DERIVABLE, functionsOf, type Impl, type Impls } from '../impls.ts'
import { isFunctionTrait } from '../std.ts'
import { ITERATOR } from '../std-results.ts'
import type { TypeResolver } from '../type-resolver.ts'
import { headOf, isStd, partsOf, unify, withoutReferences } from '../type.ts'
import { isSeenBy } from '../visibility.ts'

/** A trait, then the method that is called, then the one that this calls unless it is written. */
export type Use = readonly [trait: string, ...methods: string[]]

export const DROP: Use = ['Drop', 'drop']

export interface Runs {
  /** Each method, and whether it is sure to run. */
  methods: Map<SymbolRef, boolean>
  /** Long lists of candidates, which are shared so that they cost no more at each site. */
  shared: Set<SymbolLink>
  /** A part of the type is unknown. */
  isOpen: boolean
  /** A part is a boxed closure, which owns what it has captured. */
  hasClosure?: boolean
}

/** Stands for every trait of a dependency. Such a use has `MAKING` or no method at all. */
export const DEPENDENCY_TRAITS = 'dependency traits'
/** The functions that make a value, as opposed to those that need one. */
export const MAKING = 'a constructor'

/** The traits that a container or a derived impl uses on its contents. */
const STRUCTURAL =
  /^(?:Drop|Clone|Debug|Display|Default|Hash|PartialEq|PartialOrd|Ord|Extend|dependency traits)$/
/** Standard types that always hold their arguments. */
const HOLDERS = /^(?:Box|\(\)|\[;\]|Cell|RefCell|Mutex|RwLock|Pin|Reverse|AssertUnwindSafe)$/
/** Those that only point at them. */
const POINTERS = /^(?:Rc|Arc|Ref|RefMut|Cow|\w+Guard|ManuallyDrop|LazyLock|LazyCell)$/
const WITHOUT_CONTENTS =
  /^(?:fn|PhantomData|Weak|NonNull|\*const|\*mut|Sender|SyncSender|LocalKey|entry)$/
const MARKERS = /^(?:Send|Sync|Unpin|Sized|Copy|Eq)$/

/** A longer list of candidates is shared. */
export const MOST_COPIED = 16

/** What a search reads itself. It takes the rest from searches that enter more, and are remembered. */
type Entering = 'nothing' | 'types' | 'all'

type Visit = [type: Type, isCertain: boolean]

export class TraitRuns {
  readonly #types: TypeResolver
  readonly #impls: Impls
  readonly #known = new Map<string, Map<object | string, Runs>>()
  readonly #lists = new Map<Crate, Map<string, SymbolLink>>()
  readonly #hasDependencyTraits: boolean

  constructor(types: TypeResolver, impls: Impls) {
    this.#types = types
    this.#impls = impls
    this.#hasDependencyTraits = impls.foreignTraits().some(isOfDependency)
  }

  /** Whether the project has any code that a use of the trait could run. */
  isWritten(trait: string): boolean {
    if (trait === DEPENDENCY_TRAITS) return this.#hasDependencyTraits
    return this.#impls.implsOfTrait(trait).length > 0 || this.#impls.macros.mayImplement(trait)
  }

  of(type: Type, use: Use): Runs {
    if (isPlain(type)) return this.#remembered(type.variant ?? type.definition, type, use, 'types')
    if (use !== DROP) return this.#search(type, use, 'nothing')
    return this.#dropped(type)
  }

  /** Nearly every value is asked for this, and many share their type. */
  readonly #dropped = cached((type: Type): Runs => this.#search(type, DROP, 'nothing'))

  /** The methods of each impl of the trait that code in `crate` can mean. `key` names `isWanted`. */
  ofAnyType(
    crate: Crate,
    [trait, ...names]: Use,
    key = '',
    isWanted: (impl: Impl) => boolean = () => true,
  ): SymbolLink {
    let lists = this.#lists.get(crate)
    if (!lists) this.#lists.set(crate, (lists = new Map()))
    let link = lists.get(`${trait} ${key}`)
    if (!link) {
      const impls = this.#impls
        .implsOfTrait(trait)
        .filter((impl) => isSeenBy(crate, impl.scope!) && isWanted(impl))
      link = candidates(impls.flatMap((impl) => methodsOf(impl, names)).map(refOf))
      lists.set(`${trait} ${key}`, link)
    }
    return link
  }

  #remembered(key: object | string, type: Type, use: Use, enters: Entering): Runs {
    const name = use === DROP ? '' : use.join()
    let byType = this.#known.get(name)
    if (!byType) this.#known.set(name, (byType = new Map()))
    let runs = byType.get(key)
    if (!runs) byType.set(key, (runs = this.#search(type, use, enters)))
    return runs
  }

  /** What is remembered of a part of a type, unless the search is to enter it. */
  #ofPart(type: Type, use: Use, enters: Entering): Runs | undefined {
    if (enters === 'nothing' && isPlain(type)) return this.of(type, use)
    if (enters === 'all' || type.kind !== 'abstract') return undefined
    const trait = traitOfObject(type, use[0])
    // Iterators are told apart by their items.
    return trait && trait !== 'Iterator' ? this.#remembered(trait, type, use, 'all') : undefined
  }

  /** The fields of a struct, or of each variant that an enum's value may be. */
  fieldsOf(type: NamedType): { shape: Definition; name: string; type: Type }[] {
    const { definition, variant } = type
    const variants = variant ? [] : [...(definition.inner!.bindings?.values() ?? [])].flat()
    const shapes = variant
      ? [variant]
      : [definition, ...variants.filter((one) => one.is === 'definition')]
    return shapes.flatMap((shape) =>
      (shape.item.fields ?? []).map((field) => ({
        shape,
        name: field.name,
        type: this.#types.field(type, field),
      })),
    )
  }

  #search(start: Type, use: Use, enters: Entering): Runs {
    const runs: Runs = { methods: new Map(), shared: new Set(), isOpen: false }
    const seen = [new Set<object>(), new Set<object>()]
    const visits: Visit[] = [[start, true]]

    for (const [type, isCertain] of visits) {
      const known = seen[Number(isCertain)]
      if (known.has(type)) continue
      known.add(type)

      let parts: Visit[] = []
      const remembered = this.#ofPart(type, use, enters)
      if (remembered) {
        merge(runs, remembered, isCertain)
      } else if (type === UNKNOWN) {
        runs.isOpen = true
      } else if (type.kind === 'reference') {
        if (!/^(?:Drop|Clone|Default)$/.test(use[0])) parts = [[type.to, true]]
      } else if (type.kind === 'foreign') {
        parts = contentsOf(type, use[0])
      } else if (type.kind === 'abstract') {
        runs.hasClosure ||= !type.isImpl && type.traits.some(isFunctionTrait)
        parts = this.#implementers(type, use[0]).map((one) => [one, false])
      } else if (type.kind === 'named') {
        // A generic type can hold ever larger forms of itself, so its fields are read once.
        const key = type.variant ?? type.definition
        parts = known.has(key) ? doubted(type.args) : this.#visitOwn(type, use, isCertain, runs)
        known.add(key)
      }
      for (const [part, isSure] of parts) visits.push([part, isCertain && isSure])
    }
    if (enters !== 'all' || runs.methods.size <= MOST_COPIED) return runs
    return { ...runs, methods: new Map(), shared: new Set([candidates([...runs.methods.keys()])]) }
  }

  #visitOwn(type: NamedType, [trait, ...names]: Use, isCertain: boolean, runs: Runs): Visit[] {
    const { item } = type.definition
    const isWanted = (impl: Impl): boolean =>
      trait === DEPENDENCY_TRAITS
        ? isOfDependency(impl.trait)
        : impl.trait === trait && !comparesOthers(impl)
    const impls = this.#impls
      .implsOf(type.definition)
      .filter((impl) => isWanted(impl) && unify(withoutReferences(impl.type), type, new Map()))
    const methods = impls.flatMap((impl) =>
      trait === DEPENDENCY_TRAITS
        ? methodsOf(impl, []).filter(
            (method) => this.#isMaking(method, type) === (names[0] === MAKING),
          )
        : methodsOf(impl, names),
    )
    const byMacros = impls.length === 0 ? this.#impls.macros.implementing(trait, item.name) : []
    for (const made of byMacros) {
      runs.methods.set(made, false)
    }
    for (const method of methods) {
      const isSure = isCertain && impls.length === 1 && names.length > 0 && !method.item.conditional
      runs.methods.set(refOf(method), isSure || runs.methods.get(refOf(method)) === true)
    }

    const isWritten = impls.some(({ scope }) => scope)
    const isDerived = impls.length > 0 && !isWritten
    // Deriving both makes `clone` a plain copy.
    if (isDerived && trait === 'Clone' && item.derives?.includes('Copy')) return []
    // The variant that `#[default]` marks has no fields.
    if (isDerived && trait === 'Default' && item.kind === 'enum') return []

    const isLibraryDerived =
      trait === 'Display'
        ? item.derives?.some((name) => name === 'Display' || name === 'Error')
        : trait === DEPENDENCY_TRAITS && hasLibraryDerive(type.definition)
    if (!isDerived && !isLibraryDerived && trait !== 'Drop') {
      return isWritten ? doubted(type.args) : []
    }

    const isSure = !isLibraryDerived && (item.kind !== 'enum' || type.variant !== undefined)
    return this.fieldsOf(type).map((field) => [field.type, isSure])
  }

  #isMaking(method: Definition, type: NamedType): boolean {
    const made = [...partsOf(this.#types.declared(method))]
    return !method.item.receiver && made.some((part) => headOf(part) === type.definition)
  }

  #implementers(type: AbstractType, used: string): Type[] {
    const trait = traitOfObject(type, used)
    const item = type.bounds?.find((bound) => bound.trait === trait && trait === 'Iterator')?.yields
    if (!trait) return []

    return this.#impls
      .implsOfTrait(trait)
      .filter(
        ({ scope }) => !item || unify(this.#types.associated(scope!, 'Item'), item, new Map()),
      )
      .map((impl) => impl.type)
  }
}

/** The trait whose impls a value may have. For `impl` of a library's trait, the caller answers. */
function traitOfObject({ traits, isImpl }: AbstractType, used: string): Trait | undefined {
  const own = traits.find((trait) => typeof trait !== 'string')
  if (own || isImpl) return own
  const trait = traits.find((one) => !MARKERS.test(one as string))
  return used === 'Drop' && (trait === 'Debug' || trait === 'Display') ? undefined : trait
}

function isPlain(type: Type): type is NamedType & { args: [] } {
  return type.kind === 'named' && type.args.length === 0
}

function candidates(targets: SymbolRef[]): SymbolLink {
  return { status: 'ambiguous', targets, partial: true }
}

export function merge(
  into: Omit<Runs, 'isOpen'> & { isOpen?: boolean },
  runs: Runs,
  isCertain: boolean,
): void {
  for (const [method, isSure] of runs.methods) {
    into.methods.set(method, (isCertain && isSure) || into.methods.get(method) === true)
  }
  for (const link of runs.shared) into.shared.add(link)
  into.isOpen ||= runs.isOpen
  into.hasClosure ||= runs.hasClosure
}

export function hasLibraryDerive({ item }: Definition): boolean {
  return item.derives?.some((name) => !DERIVABLE.test(name) && !MARKERS.test(name)) === true
}

/** As `impl PartialEq<str> for Name` does. */
function comparesOthers({ trait, scope }: Impl): boolean {
  if (trait !== 'PartialEq' && trait !== 'PartialOrd') return false
  const { type, trait: written } = scope?.outline.impl ?? {}
  const other = written?.args?.[0]
  const nameOf = (one?: WrittenType): unknown => one?.kind === 'path' && one.names.at(-1)
  return other !== undefined && nameOf(other) !== 'Self' && nameOf(other) !== nameOf(type)
}

function isOfDependency(trait: Trait | undefined): boolean {
  return typeof trait === 'string' && /^\?|^(?!(?:fmt|io|error)::)\w+::/.test(trait)
}

/** The first of the names that the impl writes. With no names, all its methods. */
export function methodsOf({ scope }: Impl, names: readonly string[]): Definition[] {
  if (!scope) return []
  if (names.length === 0) {
    return [...(scope.bindings?.keys() ?? [])].flatMap((name) => functionsOf(scope, name))
  }
  return names.map((name) => functionsOf(scope, name)).find((found) => found.length > 0) ?? []
}

function contentsOf(type: ForeignType, trait: string): Visit[] {
  const { name, args, isFilled } = type
  if (!type.isStd) return STRUCTURAL.test(trait) ? doubted(args) : []
  if (WITHOUT_CONTENTS.test(name) || (name === ITERATOR && trait !== 'Drop')) return []

  const isPointer = POINTERS.test(name)
  if (trait === 'Drop' && isPointer) return /^(?:Rc|Arc|Cow)$/.test(name) ? doubted(args) : []
  if (trait === 'Clone' && isPointer) return name === 'Cow' ? doubted(args) : []
  if (!STRUCTURAL.test(trait)) {
    // A box passes on `Iterator`, `Write` and the like, and a `BufWriter` may.
    if (isStd(type, 'Box', 'Pin')) return args.map((arg) => [arg, true])
    return /^(?:Buf|Line)(?:Writer|Reader)$|^(?:Peekable|Lines|Take)$/.test(name)
      ? doubted(args)
      : []
  }
  if (isPointer || HOLDERS.test(name)) return args.map((arg) => [arg, true])
  return trait === 'Default' ? [] : args.map((arg) => [arg, isFilled === true])
}

function doubted(types: readonly Type[]): Visit[] {
  return types.map((type) => [type, false])
}
