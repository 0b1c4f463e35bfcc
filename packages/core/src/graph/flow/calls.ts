/** Finds the frames that a call runs. */
import type { CallInstruction, Origin, SymbolLink } from '../../source/index.ts'
import { type Handing, NO_ARGUMENTS } from './handing.ts'
import type { Call, Model, RunOptions } from './library.ts'
import { type Keys, type Members, trapsOf } from './members.ts'
import type { Runtime } from './runtime.ts'
import {
  CHOICE,
  type Doubt,
  type Frame,
  genericFrame,
  GUESS,
  type Key,
  MAYBE,
  NONE,
  PRIMITIVE,
  type Run,
  SURE,
  type Thing,
  UNKNOWN,
  type Value,
  type Values,
} from './state.ts'
import { areInert, doubted, isFunction, union, unionOf } from './values.ts'

/** A longer list of the linker's candidates is followed by the checks, but not for its results. */
const MOST_CANDIDATES = 48
const MOST_GUESSES = 8
/** The further candidates of one call are followed without its arguments, and for no result. */
const MOST_CALLEES = 16
const INSTANCE_PART = 4

interface Manner extends RunOptions {
  readonly manner: Run['manner']
}

const CALLED: Manner = { manner: 'called' }

export class Calls {
  readonly #runtime: Runtime
  readonly #members: Members
  readonly #handing: Handing

  constructor(runtime: Runtime, members: Members, handing: Handing) {
    this.#handing = handing
    this.#members = members
    this.#runtime = runtime
  }

  /** A call as it is written. `keys` makes it a call of a member of `callee`. */
  written(
    instruction: CallInstruction,
    callee: Values,
    keys: Keys | undefined,
    call: Call,
  ): Values {
    const runtime = this.#runtime
    if (call.kind === 'implicit') {
      const [name] = keys as string[]
      const { objects } = runtime.library
      return objects?.operate(name, callee, call, runtime) ?? this.implicit(callee, name, call, {})
    }

    if (callee === UNKNOWN && this.#isIdle(instruction, keys, call)) return UNKNOWN

    const outcome = runtime.outcome()
    const results = keys
      ? callee.flatMap((one) => keys.map((key) => this.#callMember(one, key, keys.length, call)))
      : callee.map((one) => this.#callValue(one, call, CALLED))

    const isEmpty = outcome.runs.length === 0 && !outcome.isOutside && !outcome.isOpen
    if (isEmpty && !runtime.isStarved()) outcome.isOpen = true
    if (outcome.isOpen) results.push(this.#callOpaque(instruction, callee, keys?.[0], call))
    if (call.kind !== 'decorator' && outcome.runs.some(isCallOfProject)) {
      this.#handing.charge(instruction, call)
    }
    return unionOf(results)
  }

  /** Whether a call of what is opaque can neither run a function of the project, nor be given one. */
  #isIdle(
    { site }: CallInstruction,
    keys: Keys | undefined,
    { args, rest, keywords }: Call,
  ): boolean {
    const { unit, heap, library, program } = this.#runtime
    if (rest || keywords || !args.every(areInert)) return false
    if (site !== undefined && unit.file.links.calls[site]?.targets.length) return false
    const key = keys?.[0]
    if (typeof key !== 'string') return true
    return !heap.lost.members?.has(key) && !library.takeKeys.has(key) && !program.accessors.has(key)
  }

  /** For models, whose callees may be anything. */
  run(functions: Values, call: Call, options: RunOptions = {}): Values {
    if (functions.length === 0) return NONE
    const how: Manner = { ...options, manner: options.isHanded ? 'handed' : 'implied' }
    return unionOf(
      (options.isHanded ? functions : asChoice(functions)).map((one) =>
        this.#callValue(one, call, how),
      ),
    )
  }

  resume(generators: Values): void {
    const { outcomes } = this.#runtime.frame
    for (const { thing, doubt } of generators) {
      const { maker } = thing
      if (maker?.yielded !== thing) continue
      const isStarted = [...(outcomes?.values() ?? [])].some(({ runs }) =>
        runs.some(({ frame }) => frame === maker),
      )
      if (!isStarted) this.#enter(maker, { manner: 'implied' }, doubt)
    }
  }

  /** Calls a member only where one of the project's objects has it. */
  implicit(objects: Values, name: string, given: Call, options: RunOptions): Values {
    const runtime = this.#runtime
    let result = NONE
    for (const { thing, doubt: own } of asChoice(objects)) {
      if (thing.kind === 'opaque' || thing.kind === 'external') result = union(result, UNKNOWN)
      if (!thing.maker || !runtime.heap.isCarrier(thing)) continue

      const doubt = Math.max(own, options.doubt ?? SURE) as Doubt
      const found = runtime.heap
        .lookup(thing, name, [])
        .filter((one) => one.doubt < MAYBE && isFunction(one))
      const call = { ...given, receiver: thing.alone, kind: undefined }
      const model = found.length === 0 && runtime.library.implicit?.get(name)
      const values = model
        ? model({ ...call, receiver: [thing.as(doubt)] }, runtime, thing)
        : this.run(found, call, { ...options, doubt })
      result = union(result, values)
    }
    return result
  }

  #callMember(
    { thing, doubt: own }: Value,
    key: Key | undefined,
    keys: number,
    given: Call,
  ): Values {
    const runtime = this.#runtime
    const members = this.#members
    const doubt = Math.max(own, keys > 1 ? CHOICE : SURE) as Doubt
    const isOutside =
      thing.kind === 'opaque' || thing.kind === 'external' || thing.kind === 'foreign'
    const outside = isOutside ? [thing] : []
    const { objects } = runtime.library
    const found = objects?.hasMembers(thing) === false ? NONE : members.find(thing, key, outside)

    let result = NONE
    const isBound = thing.kind !== 'opaque' && !objects
    const call = { ...given, receiver: given.receiver ?? (isBound ? thing.alone : undefined) }
    for (const member of doubted(members.evaluate(found, thing, key, doubt), doubt)) {
      result = union(result, this.#callValue(member, call, CALLED))
    }
    if (found.some((one) => one.doubt < MAYBE)) return result

    const model = typeof key === 'string' ? runtime.library.methods.get(key) : undefined
    for (const ancestor of outside) {
      if (ancestor.kind === 'opaque') runtime.outcome().isOpen = true
      else result = union(result, this.#callOutside(ancestor, thing.as(doubt), key, call))
    }
    if (outside.length > 0 || (!model && thing.maker && thing.kind !== 'list')) return result

    runtime.outcome().isOutside = true
    if (!thing.maker) {
      this.#handing.handArguments(call)
    }
    if (model && thing.maker) {
      return union(result, model({ ...call, receiver: [thing.as(doubt)] }, runtime, thing))
    }
    // What is data for certain may still be a promise, or stand for one.
    return key === 'then' && model
      ? model({ ...call, receiver: PRIMITIVE }, runtime, thing)
      : UNKNOWN
  }

  /** A method that `object` is or inherits from outside the project. */
  #callOutside(owner: Thing, object: Value, key: Key | undefined, given: Call): Values {
    const runtime = this.#runtime
    const { library } = runtime
    const outcome = runtime.outcome()
    const call = { ...given, receiver: [object] }
    outcome.isOutside = true
    if (owner === object.thing && owner.origin && typeof key === 'string') {
      this.#noteOrigin({ ...owner.origin, path: [...owner.origin.path, key] }, object.doubt)
    }

    const [member] = this.#members.memberOutside(owner, key)
    const named = member?.thing.kind === 'external' ? member.thing : undefined
    const exact = named && library.functions.get(named.name)
    if (exact) return exact(call, runtime, named)

    // The library may hold one of the project's objects here, and the linker may know its type.
    outcome.isOpen = true
    library.objects?.callInherited(object.thing, runtime)
    const model = typeof key === 'string' ? library.methods.get(key) : undefined
    if (model) return model(call, runtime, owner)
    return runtime.doubting(owner.kind === 'foreign' ? GUESS : SURE, () =>
      this.#handing.unmodelled(call, named ?? owner),
    )
  }

  #callValue({ thing, doubt: own }: Value, call: Call, how: Manner): Values {
    const runtime = this.#runtime
    const doubt = Math.max(own, how.doubt ?? SURE, runtime.doubt) as Doubt
    const isCallee = how.manner === 'called'
    const traps = trapsOf(thing)
    if (traps) {
      const name = call.kind === 'new' ? 'construct' : 'apply'
      const args = [runtime.heap.parentsOf(thing)]
      const trapped = this.implicit(runtime.heap.read(traps), name, { args }, { doubt })
      return union(trapped, this.#callInstead(thing, args[0], call, how, doubt))
    }

    switch (thing.kind) {
      case 'function':
        return doubted(this.#callFunction(thing, call, how, doubt), doubt)
      case 'native':
        if (thing.delegate) {
          return this.#callValue(thing.delegate.as(doubt), { ...call, receiver: thing.home }, how)
        }
        if (isCallee) runtime.outcome().isOutside = true
        if (!this.#isFirstCall(thing)) return NONE
        return doubted(
          runtime.doubting(doubt, () => (thing.model as Model)(call, runtime, thing), how),
          doubt,
        )
      case 'external':
      case 'foreign': {
        const model = runtime.library.functions.get(thing.name)
        if (isCallee) runtime.outcome().isOutside = true
        if (thing.origin && how.manner !== 'handed') this.#noteOrigin(thing.origin, doubt)
        if (isCallee && !model) runtime.outcome().isOpen = true
        if (thing.kind === 'foreign' && !this.#isFirstCall(thing)) return NONE
        const run = (): Values =>
          model ? model(call, runtime, thing) : this.#handing.unmodelled(call, thing)
        return runtime.doubting(doubt, run, how)
      }
      case 'module':
        return this.#callInstead(thing, runtime.heap.own(thing, 'module.exports'), call, how, doubt)
      case 'instance':
      case 'any': {
        const { callKey, objects } = runtime.library
        const found = callKey ? runtime.heap.lookup(thing, callKey, []) : NONE
        if (objects && found.length === 0) return objects.callObject(thing, call, runtime)
        return this.#callInstead(thing, found, { ...call, receiver: thing.alone }, how, doubt)
      }
      case 'list':
        return runtime.library.objects?.callObject(thing, call, runtime) ?? NONE
      case 'opaque':
        if (isCallee) runtime.outcome().isOpen = true
        return isCallee ? NONE : UNKNOWN
      default:
        return NONE
    }
  }

  #noteOrigin(origin: Origin, doubt: Doubt): void {
    const outcome = this.#runtime.outcome()
    ;(outcome.origins ??= []).push([origin, doubt])
  }

  #callInstead(thing: Thing, others: Values, call: Call, how: Manner, doubt: Doubt): Values {
    if (!this.#isFirstCall(thing)) return NONE
    return unionOf(others.map((one) => this.#callValue(one, call, { ...how, doubt })))
  }

  /** What stands for other functions may stand for itself too, as in `f = f.bind(this)`. */
  #isFirstCall(thing: Thing): boolean {
    const outcome = this.#runtime.outcome()
    if (thing.calledBy === outcome) return false
    thing.calledBy = outcome
    return true
  }

  #callFunction(closure: Thing, given: Call, how: Manner, doubt: Doubt): Values {
    const runtime = this.#runtime
    const { heap, library } = runtime
    const { facts } = closure.routine!
    const isClass = facts.classSymbol !== undefined
    if (isClass && library.objects) return this.#construct(closure, given, how, doubt)
    if (isClass && how.manner === 'handed') return NONE
    // A class cannot be called, so where one is only perhaps the callee, it is not.
    const isPlainCall = how.manner === 'called' && !given.kind
    if (isClass && doubt >= MAYBE && isPlainCall && !runtime.isSuperCall()) return NONE
    if (!isClass && doubt >= CHOICE && runtime.outcome().runs.length >= MOST_CALLEES) {
      this.#enter(genericFrame(closure), how, doubt)
      return UNKNOWN
    }
    if (given === NO_ARGUMENTS && !isClass) return this.#enter(genericFrame(closure), how, doubt)
    if (isClass && given.kind === 'element' && library.renderClass) {
      this.#enter(genericFrame(closure), how, doubt)
      runtime.doubting(doubt, () => library.renderClass!(closure.alone, runtime))
      return NONE
    }

    // What a guess stores must not count as certain.
    let call =
      doubt < GUESS ? given : { ...given, args: given.args.map((one) => doubted(one, MAYBE)) }
    let instance: Thing | undefined
    const isSuperCall = isClass && given.receiver && runtime.isSuperCall()
    if (given.kind === 'new' || (isClass && !isSuperCall)) {
      instance = runtime.instanceOf(closure, INSTANCE_PART)
      call = { ...call, receiver: instance.alone }
    } else if (library.objects) call = withReceiverFirst(call, facts.takesReceiver === true)

    const isKnown = call.receiver && !areInert(call.receiver) && doubt < MAYBE
    const receiver = isKnown || (instance && call.receiver) ? call.receiver : undefined
    let frame = runtime.frames.select(closure, receiver, call, runtime.place)!
    runtime.start(frame)
    const isFactory = heap
      .read(frame.result)
      .some(({ thing }) => isMadeBy(thing, frame) && this.#mayCarry(thing))
    if (frame.isMerged) {
      // It is there for what it stores and returns. What it calls, each caller is charged with.
      const made = heap
        .read(frame.result)
        .filter(({ thing }) => thing.maker && heap.isCarrier(thing))
      this.#enter(genericFrame(closure), how, doubt)
      return instance?.alone ?? union(UNKNOWN, doubted(made, MAYBE))
    }

    let isShared = false
    if (isFactory && !instance && how.manner !== 'handed') {
      const own = runtime.frames.select(closure, receiver, call, runtime.place, true)
      isShared = !own
      frame = own ?? frame
    }

    const result = this.#enter(frame, how, doubt)
    if (!instance) return isShared ? doubted(result, MAYBE) : result
    return union(
      instance.alone,
      result.filter(({ thing }) => thing.maker),
    )
  }

  /** For a class that is not its own constructor. */
  #construct(type: Thing, call: Call, how: Manner, given: Doubt): Values {
    const runtime = this.#runtime
    const objects = runtime.library.objects!
    // A library that is given a class may only want to test for it.
    const doubt = how.manner === 'handed' ? (Math.max(given, MAYBE) as Doubt) : given
    const instance = runtime.instanceOf(type, INSTANCE_PART)
    const made = runtime.doubting(
      doubt,
      () => objects.construct(type, instance, call, runtime),
      how,
    )

    const initializers = runtime.heap.lookup(type, objects.initializerKey, []).filter(isFunction)
    if (initializers.length === 0) this.#enter(genericFrame(type), how, doubt)
    for (const one of initializers) {
      this.#callValue(one, { ...call, receiver: instance.alone }, { ...how, doubt })
    }
    return union(instance.alone, made)
  }

  /** An empty collection is made to be filled. */
  #mayCarry(thing: Thing): boolean {
    const { heap, frame } = this.#runtime
    return heap.isCarrier(thing) || (thing.isEmpty && frame.isWiring)
  }

  #enter(frame: Frame, { manner, timing }: Manner, doubt: Doubt): Values {
    const runtime = this.#runtime
    runtime.start(frame)
    const outcome = runtime.outcome()
    const outer = runtime.handing
    const isCalled = !outer && manner !== 'handed'
    if (isCalled && frame.routine.parent !== runtime.frame.routine) {
      frame.routine.isRunElsewhere = true
    }
    if (doubt >= MAYBE && frame.enteredBy === outcome) return runtime.heap.read(frame.result)
    frame.enteredBy = outcome
    const run: Run = {
      frame,
      doubt,
      manner: outer ? 'handed' : manner,
      timing: outer?.timing === 'later' ? 'later' : (timing ?? outer?.timing),
    }
    // Most calls have one, and the first `push` would make room for seventeen.
    if (outcome.runs.length === 0) outcome.runs = [run]
    else outcome.runs.push(run)
    return runtime.heap.read(frame.result)
  }

  /** Where the flow does not know the callee, the linker may. */
  #callOpaque(
    instruction: CallInstruction,
    callee: Values,
    key: Key | undefined,
    call: Call,
  ): Values {
    const runtime = this.#runtime
    const { site } = instruction
    const link = site === undefined ? undefined : runtime.unit.file.links.calls[site]
    const result = link && link.targets.length > 0 ? this.#callLinked(link, key, call) : NONE

    const isLost = callee.length === 0 || !runtime.outcome().isOutside
    if (!isLost) return result
    if (link?.status === 'resolved' && runtime.outcome().runs.some(isCallOfProject)) return result

    const model = typeof key === 'string' ? runtime.library.methods.get(key) : undefined
    const [self] = UNKNOWN
    if (model) return union(result, model({ ...call, receiver: UNKNOWN }, runtime, self.thing))
    return union(result, this.#handing.unmodelled(call, self.thing))
  }

  #callLinked(
    { status, targets, byName, origin }: SymbolLink,
    key: Key | undefined,
    call: Call,
  ): Values {
    const runtime = this.#runtime
    const { heap } = runtime
    if (targets.length > (byName ? MOST_GUESSES : MOST_CANDIDATES) || (byName && origin)) {
      return NONE
    }
    if (byName && runtime.library.commonNames?.has(key as string)) return NONE
    let doubt: Doubt = byName ? GUESS : CHOICE
    if (status === 'resolved') doubt = SURE

    const results: Values[] = []
    for (const target of targets) {
      const routine = runtime.program.routineAt(target)
      if (!routine) continue
      runtime.load(routine.unit)
      for (const closure of heap.read(routine.closures)) {
        const receiver = routine.facts.takesReceiver && UNKNOWN
        results.push(this.#callValue(closure, { ...call, receiver }, { manner: 'linked', doubt }))

        const any = closure.thing.home?.[0]?.thing
        if (any?.kind !== 'any' || key === undefined || byName || call.receiver) continue
        const others = heap.lookup(any, key, []).filter(({ thing }) => thing.routine !== routine)
        for (const other of doubted(others.filter(isFunction), MAYBE)) {
          results.push(this.#callValue(other, { ...call, receiver }, CALLED))
        }
      }
    }
    return unionOf(results)
  }
}

const isCallOfProject = ({ manner }: Run): boolean => manner === 'called' || manner === 'linked'

/** A method that is called unbound takes its first argument as its receiver, and a bound function the reverse. */
function withReceiverFirst(call: Call, takesReceiver: boolean): Call {
  const { receiver, args } = call
  if (takesReceiver === (receiver !== undefined)) return call
  return receiver
    ? { ...call, receiver: undefined, args: [receiver, ...args] }
    : { ...call, receiver: args[0], args: args.slice(1) }
}

function isMadeBy(thing: Thing, frame: Frame): boolean {
  if (thing.kind === 'function' && thing.routine!.facts.classSymbol === undefined) {
    return thing.maker === frame && frame.routine.hasState
  }
  let { maker } = thing
  while (maker && maker !== frame) maker = maker.caller
  return maker === frame && thing.kind !== 'any'
}

/** Where several may be meant, and no loop goes through them, one of them is. */
function asChoice(values: Values): Values {
  const sure = values.filter(({ thing, doubt }) => doubt === SURE && thing.maker && thing.isCarrier)
  const areAlike = sure.every(
    ({ thing }) => thing.routine && thing.routine === sure[0].thing.routine,
  )
  return sure.length < 2 || areAlike
    ? values
    : values.map((one) => (sure.includes(one) ? one.thing.as(CHOICE) : one))
}
