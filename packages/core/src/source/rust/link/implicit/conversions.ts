/**
 * The calls that depend on the type that is expected of a value: `into`, `?`, `parse`, `collect`,
 * `default`, and coercions. Expectations run from each step back to those that it is made from.
 */
import type { SymbolLink } from '../../../links.ts'
import { EXTERNAL } from '../../../shared/index.ts'
import { type At, NO_STEP, type Step, type StepIndex } from '../../detail.ts'
import { type Type, UNKNOWN } from '../definitions.ts'
import { dereference, MOST_DEREFERENCES } from '../dereference.ts'
import { itemOf } from '../iteration.ts'
import { bindArguments, declaredTypes, signatureOfValue } from '../signatures.ts'
import { errorOf, isMap, isSequence, ITERATOR, payloadOf } from '../std-results.ts'
import {
  general,
  headOf,
  isStd,
  refined,
  somePart,
  stdType,
  substitute,
  unify,
  withoutReferences,
} from '../type.ts'
import type { Call } from '../values.ts'
import type { Collector, Occasion } from './collector.ts'
import { addConversion, ANY_ERROR, LIBRARY_ERROR, OF_LIBRARY } from './from.ts'
import { handOver } from './handed-traits.ts'
import { addDereference } from './syntax.ts'
import { DEPENDENCY_TRAITS, MAKING, type Use } from './trait-runs.ts'

/** The standard methods that make whatever type is expected of them. */
const MAKERS = new Map<string, Use>([
  ['parse', ['FromStr', 'from_str']],
  ['collect', ['FromIterator', 'from_iter']],
  ['sum', ['Sum', 'sum']],
  ['product', ['Product', 'product']],
  ['default', ['Default', 'default']],
  ['unzip', ['Extend', 'extend']],
  ['partition', ['Extend', 'extend']],
])
const UNWRAPS = /^(?:unwrap(?:_or\w*)?|expect)$/
const KEEPS_PAYLOAD = /^(?:map_err|ok|ok_or|ok_or_else|context|with_context)$/

export function findConversions(found: Collector, links: (SymbolLink | null)[]): void {
  const expectations = new Expectations(found, links)
  const { steps } = found.values
  for (let index = steps.length - 1; index >= 0; index--) expectations.visit(steps[index], index)
}

class Expectations {
  readonly #found: Collector
  readonly #links: (SymbolLink | null)[]
  readonly #expected = new Map<StepIndex, Type>()
  /** For a function that is handed to `map` or `map_err`: the value whose contents it gets. */
  readonly #given = new Map<StepIndex, { of: StepIndex; type: Type }>()

  constructor(found: Collector, links: (SymbolLink | null)[]) {
    this.#found = found
    this.#links = links
  }

  visit(step: Step, index: StepIndex): void {
    const { values } = this.#found
    const expected = this.#expected.get(index) ?? UNKNOWN
    const call = values.calls.get(index)
    // What is made to fit has the type that is asked of it, and is dropped as one.
    const isMadeToFit = call
      ? !call.callee?.signature &&
        (MAKERS.has(call.name) || /^(?:try_)?into$|^unwrap$|^expect$/.test(call.name))
      : step.kind === 'try'
    if (isMadeToFit && expected !== OF_LIBRARY && values.type(index) === UNKNOWN) {
      values.types[index] = general(expected)
    }
    if (call) return this.#visitCall(call, refined(values.type(index), expected), expected)

    switch (step.kind) {
      case 'declared':
        return this.#coerce(step.of, refined(values.type(index), expected), step.at)
      case 'return':
      case 'assign':
        return this.#coerce(step.of, values.type(step.into), step.at)
      case 'closure':
        return this.#expect(step.of, isStd(expected, 'fn') ? expected.args[0] : UNKNOWN)
      case 'later':
        return this.#expect(step.of, expected)
      case 'borrow':
      case 'borrow mutably':
        return this.#expect(step.of, expected.kind === 'reference' ? expected.to : UNKNOWN)
      case 'await':
        return this.#expect(step.of, expected)
      case 'try':
        if (expected !== UNKNOWN) this.#expect(step.of, stdType('Result', expected))
        return this.#convertError(step)
      case 'either':
        return step.parts.forEach((part) =>
          this.#coerce(part, refined(expected, values.type(index)), step.at),
        )
      case 'tuple':
      case 'array':
      case 'vector': {
        const args = 'args' in expected ? expected.args : []
        return step.parts.forEach((part, at) =>
          this.#coerce(part, args[step.kind === 'tuple' ? at : 0] ?? UNKNOWN, step.at),
        )
      }
    }
  }

  #expect(of: StepIndex, type: Type): void {
    if (of !== NO_STEP && type !== UNKNOWN) this.#expected.set(of, type)
  }

  /** A reference to a type with `Deref` becomes a reference to its target. */
  #coerce(of: StepIndex, expected: Type, at: At): void {
    const found = this.#found
    if (of === NO_STEP || expected === UNKNOWN) return
    if (expected.kind === 'abstract' && expected.isImpl) {
      return handOver(found, at, of, expected.bounds!)
    }
    this.#expect(of, expected)

    const given = found.values.type(of)
    if (expected.kind !== 'reference' || given.kind !== 'reference') return
    if (expected.to.kind !== 'named' && expected.to.kind !== 'foreign') return
    const passed: Type[] = []
    let type: Type | undefined = given.to
    for (let count = 0; type && type !== UNKNOWN && count < MOST_DEREFERENCES; count++) {
      if (type.kind !== 'reference' && headOf(type) === headOf(expected)) {
        for (const one of passed) {
          addDereference(found, at, one, expected.mutable ? 'change' : undefined)
        }
        return
      }
      if (type.kind === 'named') passed.push(type)
      type = dereference(type, found.program.impls)
    }
  }

  #convertError({ of, into, at }: Step & { kind: 'try' }): void {
    const { values } = this.#found
    const [given, returned] = [values.type(of), values.type(into)]
    if (isStd(given, 'Option') || isStd(returned, 'Option')) return

    const source = errorOf(given)
    const target = errorOf(returned)

    const isOfLibrary = values.calls.get(of)?.link.status === 'external'
    const occasion = {
      at,
      verb: 'converts an error to',
      isCertain: source !== UNKNOWN || isOfLibrary,
    }
    // A result without a known error is a library's. That of a closure is often not stated.
    if (into !== NO_STEP && target === UNKNOWN) return
    const mayBeText = of !== NO_STEP && (!isOfLibrary || given !== UNKNOWN)
    addConversion(
      this.#found,
      occasion,
      'From',
      of,
      source === UNKNOWN && !mayBeText ? LIBRARY_ERROR : source,
      target === UNKNOWN ? ANY_ERROR : target,
    )
  }

  #visitCall(call: Call, type: Type, expected: Type): void {
    const { program, values } = this.#found
    const { callee, at, arguments: given } = call
    if (callee?.signature || callee?.constructs) {
      if (given.every((one) => one === NO_STEP)) return
      const bindings = bindArguments(program, call, values)
      if (callee.constructs) {
        unify(program.types.selfOf(callee.constructs.type.definition.inner!), type, bindings)
      }
      declaredTypes(program, call).forEach((declared, position) => {
        this.#coerce(given[position] ?? NO_STEP, substitute(declared, bindings), at)
      })
    } else if (call.step.kind !== 'local call') {
      if (this.#isClosed(call)) for (const one of given) this.#expect(one, OF_LIBRARY)
      this.#passOn(call, refined(expected, type))
      this.#make(call, type)
    }
  }

  /** A library's function that knows none of the project's types cannot ask for one. */
  #isClosed({ link, receiver, callee }: Call): boolean {
    const { values } = this.#found
    if (link.status !== 'external') return false
    if (receiver === NO_STEP) return link.origin?.kind === 'package'
    const owner = callee?.foreignOwner ?? UNKNOWN
    return values.hints(receiver).length === 0 && !somePart(owner, ({ kind }) => kind !== 'foreign')
  }

  /** Through the standard library's wrappers and containers. */
  #passOn({ name, receiver, arguments: given, at, callee, scope }: Call, expected: Type): void {
    const [first = NO_STEP] = given
    const owner = callee?.foreignOwner ?? UNKNOWN
    if (name === 'map' || name === 'map_err') {
      const whole = this.#found.values.type(receiver)
      const content = isStd(whole, 'Result')
        ? payloadOf(whole)
        : itemOf(this.#found.program, whole, scope)
      this.#given.set(first, { of: receiver, type: name === 'map' ? content : errorOf(whole) })
      if (name === 'map_err') this.#expect(first, stdType('fn', errorOf(expected)))
    }

    if (receiver === NO_STEP) {
      if (name === 'Some' || name === 'Ok') this.#coerce(first, payloadOf(expected), at)
      else if (name === 'Err') this.#coerce(first, errorOf(expected), at)
      else if (name === 'new' && owner.kind === 'foreign' && isStd(expected, owner.name)) {
        this.#expect(first, expected.args[0] ?? UNKNOWN)
      }
    } else if (UNWRAPS.test(name)) {
      if (expected !== UNKNOWN) this.#expect(receiver, stdType('Result', expected))
      this.#expect(first, name === 'unwrap_or' ? expected : stdType('fn', expected))
    } else if (name === 'map' && expected.kind === 'foreign' && expected.args.length > 0) {
      this.#expect(first, stdType('fn', expected.args[0]))
    } else if (name === 'and_then' || name === 'or_else') {
      this.#expect(first, stdType('fn', expected))
    } else if (name === 'collect' && isSequence(expected)) {
      this.#expect(receiver, stdType(ITERATOR, ...expected.args))
    } else if (
      /^(?:get_or_insert|replace|set)$/.test(name) &&
      isStd(owner, 'Option', 'Cell', 'RefCell')
    ) {
      this.#expect(first, owner.args[0] ?? UNKNOWN)
    } else if (KEEPS_PAYLOAD.test(name)) {
      this.#expect(receiver, stdType('Result', payloadOf(expected)))
    } else if (/^(?:push\w*|insert)$/.test(name) && (isMap(owner) || isSequence(owner))) {
      const elements = isMap(owner) ? given : given.slice(-1)
      elements.forEach((element, position) =>
        this.#coerce(element, owner.args[position] ?? UNKNOWN, at),
      )
    }
  }

  /** A library's function makes a value of the project's type `made`. */
  #make(call: Call, made: Type): void {
    const found = this.#found
    const { name, at, receiver, link, callee, step, isReference } = call
    const isTraitPath =
      step.kind === 'call' &&
      step.qualifier?.kind === 'path' &&
      /^(?:Default|(?:Try)?(?:From|Into))$/.test(step.qualifier.names.at(-1)!) &&
      !step.trait
    const isLibrarys =
      link.status !== 'resolved' && (link.targets.length === 0 || link.byName === true)
    if (!isLibrarys && !isTraitPath) return
    if (isReference && !/(?:into|from)$/.test(name)) return

    const isFallible = /^(?:try_|parse$)/.test(name)
    const result = isReference ? signatureOfValue(found.program, made, call.scope).result : made
    const target = isFallible ? payloadOf(result) : result
    const occasion: Occasion = {
      at,
      verb: 'makes',
      isCertain: !link.byName || name.endsWith('into'),
    }
    // The written call had every impl of the trait for a candidate.
    if (isTraitPath && link.targets.length > 0) {
      this.#links[step.site] = isReference ? null : EXTERNAL
    }

    const use = MAKERS.get(name)
    const written =
      'typeArguments' in step ? found.program.types.resolveAll(step.typeArguments, call.scope) : []
    if (/^(?:try_)?into$/.test(name) || (isTraitPath && name.endsWith('from'))) {
      const own = receiver === NO_STEP ? (call.arguments[0] ?? NO_STEP) : receiver
      const { of = own, type: source = found.values.type(own) } = this.#given.get(call.index) ?? {}
      // The caller answers for a generic value.
      if (source.kind === 'parameter' || source.kind === 'abstract') return
      const converting = { ...occasion, verb: 'converts to' }
      addConversion(found, converting, 'From', of, source, target)
      if (isFallible) addConversion(found, converting, 'TryFrom', of, source, target)
    } else if (use && (receiver !== NO_STEP || name === 'default')) {
      const owner = isTraitPath || receiver !== NO_STEP ? UNKNOWN : callee?.foreignOwner
      const type = refined(written[0] ?? owner ?? UNKNOWN, target)
      this.#makeWith(occasion, use, type, isTraitPath || receiver !== NO_STEP)
    } else if (link.origin?.kind === 'package') {
      for (const type of [made, ...written]) {
        found.useType(
          { ...occasion, verb: 'has a library make', isCertain: false },
          [DEPENDENCY_TRAITS, MAKING],
          type,
        )
      }
    }
  }

  #makeWith(occasion: Occasion, use: Use, made: Type, mayBeAny: boolean): void {
    const found = this.#found
    const [trait] = use
    // Results and options are collected into their payload.
    const type =
      trait === 'FromIterator' && isStd(made, 'Result', 'Option') ? payloadOf(made) : made
    if (withoutReferences(type) !== UNKNOWN) {
      found.useType(occasion, use, type)
      if (trait === 'Extend') found.useType(occasion, ['Default', 'default'], type)
      if (trait !== 'FromIterator' || !isStd(type, 'HashMap', 'HashSet', 'BTreeMap', 'BTreeSet')) {
        return
      }
      for (const key of [
        ['Hash', 'hash'],
        ['PartialEq', 'eq'],
        ['Ord', 'cmp'],
      ] as const) {
        found.useType(
          { ...occasion, verb: 'looks up', isCertain: false },
          key,
          type.args[0] ?? UNKNOWN,
        )
      }
    } else if (mayBeAny) {
      const link = found.program.traitRuns.ofAnyType(found.unit.crates[0], use)
      found.addShared({ ...occasion, verb: 'makes a value' }, use[1], link)
    }
  }
}
