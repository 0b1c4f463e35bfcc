/** From types as they are written to what they mean. */
import { type Chain, createChains } from '../../shared/index.ts'
import type { Field, PathType, WrittenType } from '../detail.ts'
import { UNKNOWN } from './definitions.ts'
import type {
  Bound,
  Definition,
  Meanings,
  NamedType,
  Parameter,
  Scope,
  Trait,
  Type,
  Unit,
} from './definitions.ts'
import { Memo } from './memo.ts'
import type { Names } from './names.ts'
import { PRIMITIVES } from './std.ts'
import { type Bindings, foreignName, referenceTo, stdType, substitute } from './type.ts'

export class TypeResolver {
  readonly #names: Names
  readonly #parameters = new WeakMap<Scope, Parameter[]>()
  readonly #fields = new WeakMap<Field, Type>()
  readonly #selves = new Map<Scope, Type>()
  readonly #aliases = new Memo<Definition, Type>(
    ({ item, inner }) => (item.type ? this.resolve(item.type, inner!) : UNKNOWN),
    () => false,
  )
  #chainOf = this.#createChains()

  constructor(names: Names, units: Iterable<Unit>) {
    this.#names = names
    // In a fixed order, so that a cycle of aliases gives the same answers on every run.
    for (const { definitions } of units) {
      for (const one of definitions) if (one.item.kind === 'alias') this.#aliases.get(one)
    }
  }

  resolve(type: WrittenType, scope: Scope): Type {
    switch (type.kind) {
      case 'path':
        return this.#resolvePath(type, scope)
      case 'reference':
        return referenceTo(this.resolve(type.to, scope), type.mutable)
      case 'abstract': {
        const bounds = type.traits.map((path) => this.#bound(path, scope))
        const traits = bounds.map(({ trait }) => trait)
        return { kind: 'abstract', traits, bounds, ...(type.isImpl && { isImpl: true }) }
      }
      case 'builtin':
        return stdType(type.name, ...this.resolveAll(type.args, scope))
      default:
        return UNKNOWN
    }
  }

  resolveAll(types: readonly WrittenType[] | undefined, scope: Scope): Type[] {
    return types ? types.map((type) => this.resolve(type, scope)) : []
  }

  /** A trait that cannot be found is foreign, under the name that it is written with. */
  trait({ names }: PathType, scope: Scope): Trait {
    const meanings = this.#names.path(scope, names, 'type')
    const [meaning] = meanings
    if (meaning?.is === 'foreign') return foreignName(meaning)
    const isOne = meanings.length === 1 && meaning.is === 'definition'
    return isOne && meaning.item.kind === 'trait' ? meaning : `?${names.join('::')}`
  }

  /** A function's result or a value's type, in terms of its own parameters. */
  declared(definition: Definition): Type {
    const { item, inner, scope } = definition
    return (definition.type ??= item.type ? this.resolve(item.type, inner ?? scope) : stdType('()'))
  }

  parametersOf(definition: Definition): readonly Type[] {
    const { item, inner, scope } = definition
    return (definition.parameters ??= this.resolveAll(item.parameters, inner ?? scope))
  }

  /** An associated type that an impl writes, such as `Output`. */
  associated(impl: Scope, name: string): Type {
    return this.#associated(['Self', name], impl)
  }

  /** The type of a field of a struct, or of one of an enum's variants. */
  field({ definition, args }: NamedType, field: Field): Type {
    const scope = definition.inner!
    let type = this.#fields.get(field)
    if (!type) this.#fields.set(field, (type = this.resolve(field.type, scope)))
    return scope.outline.generics ? substitute(type, this.bind(scope, args)) : type
  }

  bind(scope: Scope | undefined, args: readonly Type[], bindings: Bindings = new Map()): Bindings {
    if (!scope?.outline.generics) return bindings
    this.#parametersOf(scope).forEach((parameter, at) =>
      bindings.set(parameter, args[at] ?? UNKNOWN),
    )
    return bindings
  }

  /** What `Self` means in an impl, a trait, a struct or an enum. */
  selfOf(scope: Scope): Type {
    const known = this.#selves.get(scope)
    if (known) return known

    const { outline, owner } = scope
    let type: Type
    if (outline.impl) type = this.#implType(outline.impl.type, scope)
    else if (owner!.item.kind === 'trait') type = { kind: 'parameter', name: 'Self' }
    else type = { kind: 'named', definition: owner!, args: this.#parametersOf(scope) }
    this.#selves.set(scope, type)
    return type
  }

  /** The traits that code in `from` knows a parameter to have. */
  boundsOf({ name }: Parameter, from: Scope): Trait[] {
    const traits: Trait[] = []
    for (let scope = from; scope !== scope.module; scope = scope.parent!) {
      for (const [parameter, trait] of scope.outline.bounds ?? []) {
        if (parameter === name) traits.push(this.trait(trait, scope))
      }
      if (name === 'Self' && scope.owner?.item.kind === 'trait') return [scope.owner, ...traits]
      if (scope.outline.generics?.includes(name)) break
    }
    return traits
  }

  /** What code in `from` knows of a generic or abstract type. */
  writtenBounds(type: Type, from: Scope): readonly Bound[] {
    if (type.kind !== 'parameter') return (type.kind === 'abstract' && type.bounds) || []
    const bounds: Bound[] = []
    for (let scope = from; scope !== scope.module; scope = scope.parent!) {
      for (const [parameter, path] of scope.outline.bounds ?? []) {
        if (parameter === type.name) bounds.push(this.#bound(path, scope))
      }
      if (scope.outline.generics?.includes(type.name)) break
    }
    return bounds
  }

  #bound(path: PathType, scope: Scope): Bound {
    const yields = path.yields ? this.resolve(path.yields, scope) : UNKNOWN
    return { trait: this.trait(path, scope), args: this.resolveAll(path.args, scope), yields }
  }

  /** The traits and their supertraits, nearest first. Some that lack the method are left out. */
  withSupertraits(traits: readonly Trait[], method: string): Trait[] {
    const hasMethod = ({ inner }: Definition): boolean => inner!.bindings?.has(method) === true
    const all = new Set(traits)
    let visits = 0

    for (const trait of all) {
      visits++
      if (typeof trait === 'string') continue

      // With other traits still waiting, a shortcut would change the order.
      const next = visits === all.size ? this.#chainOf(trait).rest : undefined
      if (next) all.add(next.skipTo(method, hasMethod).first)
      else for (const supertrait of this.#supertraits(trait)) all.add(supertrait)
    }
    return [...all]
  }

  forgetFunctions(): void {
    this.#chainOf = this.#createChains()
  }

  #createChains(): (trait: Definition) => Chain<Definition> {
    const soleSupertrait = (trait: Definition): Definition | undefined => {
      const [first, ...others] = this.#supertraits(trait)
      return typeof first === 'string' || others.length > 0 ? undefined : first
    }
    return createChains(soleSupertrait, ({ inner }) => inner!.bindings?.keys() ?? [])
  }

  #supertraits({ inner }: Definition): Trait[] {
    const bounds = inner!.outline.bounds ?? []
    return bounds.flatMap(([name, path]) => (name === 'Self' ? this.trait(path, inner!) : []))
  }

  /** `Self` or a generic parameter, if that is what a name means. */
  local(name: string, from: Scope): Type | undefined {
    for (let scope = from; scope !== scope.module; scope = scope.parent!) {
      const { generics, kind } = scope.outline
      if (name === 'Self' && kind === 'members') return this.selfOf(scope)
      if (generics?.includes(name)) return this.#parametersOf(scope)[generics.indexOf(name)]
    }
    return undefined
  }

  of(meanings: Meanings, args: readonly Type[]): Type {
    const [meaning] = meanings
    if (meanings.length !== 1) return this.#commonType(meanings, args)

    if (meaning.is === 'foreign') {
      const { path } = meaning
      return { kind: 'foreign', name: foreignName(meaning), isStd: path[0] === 'std', path, args }
    }
    if (meaning.is !== 'definition') return UNKNOWN

    switch (meaning.item.kind) {
      case 'struct':
      case 'enum':
        return { kind: 'named', definition: meaning, args }
      case 'trait':
        return { kind: 'abstract', traits: [meaning] }
      case 'alias':
        return substitute(this.#aliases.get(meaning) ?? UNKNOWN, this.bind(meaning.inner, args))
      default:
        return UNKNOWN
    }
  }

  /** `std::vec::Vec` and `alloc::vec::Vec` are often imported under opposite conditions. */
  #commonType(meanings: Meanings, args: readonly Type[]): Type {
    const names = new Set(meanings.map((one) => one.is === 'foreign' && foreignName(one)))
    return names.size === 1 && !names.has(false) ? this.of([meanings[0]], args) : UNKNOWN
  }

  #resolvePath({ names, args }: PathType, scope: Scope): Type {
    const local = this.local(names[0], scope)
    if (local) return names.length === 1 ? local : this.#associated(names, scope)
    if (names.length === 1 && PRIMITIVES.has(names[0])) return stdType(names[0])
    if (names[0] === '_') return UNKNOWN
    const type = this.of(this.#names.path(scope, names, 'type'), this.resolveAll(args, scope))
    return type.kind === 'named' ? this.#withDefaults(type) : type
  }

  /** Only a default without arguments counts, so that none can lead back to its own type. */
  #withDefaults(type: NamedType): Type {
    const inner = type.definition.inner!
    const { defaults = [] } = inner.outline
    if (defaults.length <= type.args.length) return type
    const plain = (written: WrittenType | null): Type => {
      if (written?.kind !== 'path' || written.args || this.local(written.names[0], inner)) {
        return UNKNOWN
      }
      const [name] = written.names
      return PRIMITIVES.has(name)
        ? stdType(name)
        : this.of(this.#names.path(inner, written.names, 'type'), [])
    }
    return { ...type, args: defaults.map((written, at) => type.args[at] ?? plain(written)) }
  }

  /** `Self::Item`, where the impl around it says what that is. */
  #associated([first, name, ...rest]: string[], from: Scope): Type {
    let scope = from
    while (scope.outline.kind !== 'members' && scope.parent) scope = scope.parent

    const found = first === 'Self' && scope.outline.impl ? scope.bindings?.get(name) : undefined
    const alias = found?.length === 1 && rest.length === 0 ? found[0] : undefined
    if (alias?.is !== 'definition' || alias.item.kind !== 'alias') return UNKNOWN
    return alias.inner!.outline.generics ? UNKNOWN : (this.#aliases.get(alias) ?? UNKNOWN)
  }

  /** `impl Self {}` is an error, and must not be a loop. */
  #implType(type: WrittenType, scope: Scope): Type {
    this.#selves.set(scope, UNKNOWN)
    try {
      return this.resolve(type, scope)
    } finally {
      this.#selves.delete(scope)
    }
  }

  #parametersOf(scope: Scope): Parameter[] {
    let parameters = this.#parameters.get(scope)
    if (!parameters) {
      parameters = (scope.outline.generics ?? []).map((name) => ({ kind: 'parameter', name }))
      this.#parameters.set(scope, parameters)
    }
    return parameters
  }
}
