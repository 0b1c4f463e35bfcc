/**
 * A function drops each value that it comes to own and does not move away. A drop is reported
 * where the value is made or received. It is certain unless some run moves the value.
 */
import { addTo } from '../../../../util/index.ts'
import { type At, NO_STEP, type PatternPart, type Step, type StepIndex } from '../../detail.ts'
import { type Type, UNKNOWN } from '../definitions.ts'
import { COMPARISONS } from '../operators.ts'
import { bindArguments, declaredTypes } from '../signatures.ts'
import { isMap, isSequence } from '../std-results.ts'
import { isIteratorMethod } from '../std.ts'
import { isStd, partsOf, somePart, withoutReferences } from '../type.ts'
import { type Call, isPartlyUnknown } from '../values.ts'
import type { Collector } from './collector.ts'
import { DROP } from './trait-runs.ts'

/** Standard methods that take `self` by value. */
const CONSUMES =
  /^(?:into\w*|try_into|unwrap\w*|expect\w*|map\w*|and\w*|or\w*|ok\w*|err|xor|zip|filter|flatten|transpose|is_\w+_(?:and|or)|join|leak)$/
/** Standard functions that keep their argument for good, or in their result or receiver. */
const KEEPS = /^(?:Some|Ok|Err|forget|leak|into_raw|replace|write)$/
const OF_ANY_TYPE = /^(?:Any|Debug|Display|Send|Sync|Unpin)$/
const ADDS = /^(?:push\w*|insert|extend|append)$/

export function findDrops(found: Collector): void {
  const moves = new Moves(found)
  const { steps } = found.values
  for (const [index, step] of steps.entries()) moves.visit(step, index)
  for (const [index, step] of steps.entries()) moves.dropUnmoved(step, index)
}

class Moves {
  readonly #found: Collector
  /** Whether every run moves the value. */
  readonly #moved = new Map<StepIndex, boolean>()
  /** The fields that are moved out of a value, by name and with their variant. */
  readonly #taken = new Map<StepIndex, string[]>()
  /** What patterns bind of a value. */
  readonly #bound = new Map<StepIndex, StepIndex[]>()

  constructor(found: Collector) {
    this.#found = found
  }

  visit(step: Step, index: StepIndex): void {
    const { values } = this.#found
    const call = values.calls.get(index)
    if (call) {
      const operands = [call.receiver, ...call.arguments]
      return operands.some(values.isOfProject) ? this.#visitCall(call, index) : undefined
    }

    const isKnown = values.type(index) !== UNKNOWN
    switch (step.kind) {
      case 'declared':
      case 'try':
      case 'await':
        return this.#move(
          step.of,
          (isKnown && !hidesDrop(values.type(index))) || step.kind === 'try',
        )
      case 'closure':
        return this.#move(step.of, true)
      case 'lose':
      case 'capture':
      case 'element':
        // The loop itself drops an iterator of the project.
        if (step.kind !== 'element' || values.type(step.of).kind !== 'named') {
          this.#move(step.of, false)
        }
        return
      case 'return':
        return this.#move(step.of, step.into !== NO_STEP && !hidesDrop(values.type(step.into)))
      case 'assign':
        return this.#assign(step)
      case 'operator':
        if (step.operator === '[]' || COMPARISONS.has(step.operator)) return
        if (!step.operator.endsWith('=')) this.#move(step.of, true)
        return this.#move(step.right ?? NO_STEP, true)
      case 'part':
        return addTo(this.#bound, values.variable(step.of), index)
      default:
        if (!('parts' in step) || step.kind === 'range') return
        if (step.kind === 'either' && !isKnown) return
        for (const part of step.parts) {
          this.#move(part, step.kind === 'either' || !isPartlyUnknown(values.type(index)))
        }
    }
  }

  dropUnmoved(step: Step, index: StepIndex): void {
    const found = this.#found
    const { values, unit } = found
    const at = this.#placeIfOwned(step, index)
    const type = values.type(index)
    if (!at || type.kind === 'reference' || this.#moved.get(index) === true) return
    if (!values.isOfProject(index) && type !== UNKNOWN) return

    const occasion = { at, verb: 'drops', isCertain: !this.#moved.has(index) }
    const scope = 'scope' in step ? unit.scopes[step.scope] : undefined
    const taken = this.#taken.get(index)
    if (type.kind !== 'parameter' && found.program.traitRuns.of(type, DROP).hasClosure) {
      values.droppedClosures.add(index)
    }
    for (const [part, isSure] of taken ? this.#remains(type, taken) : [[type, true] as const]) {
      found.useType({ ...occasion, isCertain: occasion.isCertain && isSure }, DROP, part, scope)
    }
    for (const part of this.#bound.get(index) ?? []) {
      if (!taken?.includes(keyOf(values.steps[part] as PatternPart))) {
        found.useType(occasion, DROP, values.type(part))
      }
    }

    // Where the callee is one of several, so is the result.
    const call = values.calls.get(index)
    if (type !== UNKNOWN || !call || call.link.status !== 'ambiguous') return
    for (const result of call.results ?? []) {
      found.useType({ ...occasion, isCertain: false }, DROP, result)
    }
  }

  #placeIfOwned(step: Step, index: StepIndex): At | undefined {
    const { calls, constants } = this.#found.values
    if (calls.has(index)) return calls.get(index)!.at
    if (!('at' in step) || step.kind === 'field' || step.kind === 'dereference') return undefined
    if (step.kind === 'operator' && step.operator === '[]') return undefined
    return constants.get(index)?.signature?.definition.item.static ? undefined : step.at
  }

  /** What is left of a value that some fields were moved out of. */
  #remains(type: Type, taken: readonly string[]): (readonly [Type, boolean])[] {
    if (type.kind === 'named') {
      const isStruct = type.definition.item.kind === 'struct'
      const isTaken = (shape: string, name: string): boolean =>
        taken.some((key) => (isStruct ? key.endsWith(`.${name}`) : key === `${shape}.${name}`))
      return this.#found.program.traitRuns
        .fieldsOf(type)
        .flatMap(({ shape, name, type: field }) =>
          isTaken(shape.item.name, name) ? [] : [[field, isStruct] as const],
        )
    }
    if (type.kind !== 'foreign') return []
    const keys =
      type.name === '()'
        ? type.args.map((_, at) => `.${at}`)
        : [type.name === 'Option' ? 'Some.0' : 'Ok.0', 'Err.0']
    return type.args.flatMap((arg, at) =>
      taken.includes(keys[at]) ? [] : [[arg, type.name === '()'] as const],
    )
  }

  /** Branches of no common type stand for themselves, so each is moved. */
  #move(of: StepIndex, isSure: boolean): void {
    const { values } = this.#found
    const moved = new Map([[of, isSure]])
    for (const [index, isAlways] of moved) {
      this.#moveOne(index, isAlways)
      const step = values.steps[values.variable(index)]
      if (step?.kind !== 'either' || values.type(index) !== UNKNOWN) continue
      for (const part of step.parts) moved.set(part, isAlways && values.variable(index) === index)
    }
  }

  #moveOne(of: StepIndex, isSure: boolean): void {
    const { values } = this.#found
    const fields: string[] = []
    let index = of
    let isAlways = isSure
    for (let step = values.steps[index]; step; step = values.steps[index]) {
      if (step.kind === 'later') isAlways = false
      else if (step.kind === 'field' || step.kind === 'part') fields.push(keyOf(step))
      else if (step.kind !== 'dereference' || !isStd(values.type(step.of), 'Box')) break
      index = step.of
    }
    if (index === NO_STEP) return

    // A field without anything to drop is copied, or makes no difference.
    if (fields.length > 0 && !this.#hasDrop(values.type(of))) {
      return
    }
    const isOneField = fields.length === 1 && (isAlways || values.steps[of].kind === 'part')
    if (isOneField && isSure) addTo(this.#taken, index, fields[0])
    else {
      this.#moved.set(index, (isAlways && fields.length === 0) || this.#moved.get(index) === true)
    }
  }

  /** The old value is dropped. A variable may have none yet, or have lost it. */
  #assign({ of, into, at }: { of: StepIndex; into: StepIndex; at: At }): void {
    const { values } = this.#found
    const target = values.steps[values.variable(into)]
    const isPlace =
      target.kind === 'field' || target.kind === 'dereference' || target.kind === 'operator'
    const known = values.type(into)
    const type = known === UNKNOWN ? values.type(of) : known
    this.#move(of, !isPartlyUnknown(known) && !hidesDrop(known))

    // `self.a = self.a.next()` fills a field that it has just moved out.
    const whole = target.kind === 'field' ? values.variable(target.of) : NO_STEP
    const taken = this.#taken.get(whole) ?? []
    const refilled = target.kind === 'field' ? taken.indexOf(keyOf(target)) : -1
    if (refilled >= 0) return void taken.splice(refilled, 1)
    const isCertain = isPlace && known !== UNKNOWN && !this.#moved.has(whole)
    this.#found.useType({ at, verb: 'replaces', isCertain }, DROP, type)
  }

  #visitCall(call: Call, index: StepIndex): void {
    const { values } = this.#found
    const { callee, link, step, receiver, arguments: given } = call
    const isOwn =
      step.kind === 'local call' ||
      callee?.signature ||
      callee?.constructs ||
      (link.targets.length > 0 && !link.byName && !link.partial)
    const isFollowed = !isOwn && values.type(index) !== UNKNOWN
    for (const argument of isFollowed ? [] : given) {
      const type = values.type(argument)
      if (isStd(type, 'fn')) this.#dropPossibly(call, type.args[0])
    }
    if (!isOwn) return this.#visitLibraryCall(call, index)

    const declared = declaredTypes(this.#found.program, call)
    const base = 'fields' in step ? step.fields!.indexOf('..') : -1
    given.forEach((argument, position) =>
      this.#move(argument, position !== base && !hidesDrop(declared[position] ?? UNKNOWN)),
    )
    if (!callee?.signature) return this.#move(receiver, false)

    const kind = callee.signature.definition.item.receiver
    if ((kind === 'value' || kind === 'wrapped') && !values.passed.has(index)) {
      this.#move(receiver, true)
    }
    this.#dropGenerics(call, declared)
  }

  /** A generic function cannot know what it drops, so its caller answers for that. */
  #dropGenerics(call: Call, declared: readonly Type[]): void {
    const { program, values } = this.#found
    const { definition, bindings: ofReceiver } = call.callee!.signature!
    if (!definition.inner?.outline.generics && !definition.scope.outline.generics) return

    const returned = partsOf(program.types.declared(definition))
    const given = declared.filter((type) => type.kind !== 'reference' || type.mutable).map(partsOf)
    for (const [parameter, type] of bindArguments(program, call, values)) {
      const isGiven =
        given.some((parts) => parts.has(parameter)) ||
        (definition.item.receiver && ofReceiver.has(parameter))
      if (isGiven && !returned.has(parameter)) this.#dropPossibly(call, type)
    }
  }

  #visitLibraryCall(call: Call, index: StepIndex): void {
    const found = this.#found
    const { values } = found
    const { name, at, link, callee, receiver, arguments: given } = call
    const owner = callee?.foreignOwner ?? UNKNOWN
    const isStandard = link.origin?.kind === 'standard' || (owner.kind === 'foreign' && owner.isStd)
    const result = values.type(index)

    if (isStandard && receiver === NO_STEP && (name === 'drop' || name === 'drop_in_place')) {
      const [of = NO_STEP] = given
      const type = values.type(of)
      const dropped = name === 'drop' && owner === UNKNOWN ? type : pointeeOf(type)
      found.useValue({ at, verb: 'drops', isCertain: true }, DROP, of, call.scope, dropped)
      return this.#move(of, true)
    }

    const isAdding =
      ADDS.test(name) &&
      !hidesDrop(owner) &&
      (isSequence(owner) || isMap(owner)) &&
      !isPartlyUnknown(values.type(values.variable(receiver)))
    const isKept =
      isStandard &&
      (isAdding ||
        (receiver === NO_STEP
          ? KEEPS.test(name) || (name === 'new' && result !== UNKNOWN)
          : name === 'replace' || name === 'set'))
    for (const argument of given) this.#move(argument, isKept)

    const type = withoutReferences(values.type(receiver))
    const takesSelf =
      CONSUMES.test(name) || (isIteratorMethod(name) && !isSequence(type) && !isStd(type, 'Option'))
    if (name === 'collect') {
      this.#move(receiver, !isPartlyUnknown(result))
    } else if (takesSelf && (isStandard || type.kind === 'named')) {
      this.#move(
        receiver,
        /^(?:unwrap|expect|(?:try_)?into|into_iter|ok_or\w*|map_err)$/.test(name) &&
          (result !== UNKNOWN || type.kind === 'named'),
      )
    } else if (link.byName || (type.kind === 'foreign' && !type.isStd)) {
      this.#move(receiver, false)
    }
    // What is taken out of a container whose methods are not known is dropped unseen.
    if (
      result === UNKNOWN &&
      /^(?:remove|pop|take|drain|recv|try_recv|replace|insert|split_off|swap_remove|shift_remove|next)/.test(
        name,
      ) &&
      type.kind !== 'named'
    ) {
      found.useValue(
        { at, verb: 'drops a part of', isCertain: false },
        DROP,
        receiver,
        undefined,
        owner === UNKNOWN ? type : owner,
      )
    }
  }

  #hasDrop(type: Type): boolean {
    const { methods, shared } = this.#found.program.traitRuns.of(type, DROP)
    return methods.size + shared.size > 0
  }

  #dropPossibly({ at }: Call, type: Type): void {
    this.#found.useType({ at, verb: 'hands on', isCertain: false }, DROP, type)
  }
}

function keyOf(step: Step & { kind: 'field' | 'part' }): string {
  return `${(step.kind === 'part' && step.pattern?.names.at(-1)) || ''}.${step.name}`
}

/** Whether what a value of this type drops cannot be told from the impls of its traits. */
function hidesDrop(type: Type): boolean {
  return somePart(
    type,
    (part) =>
      part.kind === 'abstract' &&
      (part.isImpl ||
        part.traits.every((trait) => typeof trait === 'string' && OF_ANY_TYPE.test(trait))),
  )
}

/** The `T` of `*mut T`, `&mut T` or `&mut ManuallyDrop<T>`. */
function pointeeOf(outer: Type): Type {
  const type = withoutReferences(outer)
  return (isStd(type, '*mut', 'ManuallyDrop') && type.args[0]) || type
}
