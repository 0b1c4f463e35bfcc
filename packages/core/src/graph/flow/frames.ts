/** A frame is a function with one set of arguments. Which calls share one decides the precision. */
import type { Heap } from './heap.ts'
import type { Arguments } from './library.ts'
import type { Program } from './program.ts'
import {
  Frame,
  genericFrame,
  GUESS,
  MAYBE,
  NONE,
  type Place,
  type Routine,
  Slot,
  type Thing,
  UNKNOWN,
  type Values,
} from './state.ts'
import { AS_CALLEE, AS_ITERATED, AS_KEPT, AS_KEY, AS_STORE, RECEIVER } from './uses.ts'
import { isFunction, union, unionOf } from './values.ts'

/**
 * The frames that a file's calls lead to may have so many instructions, and so many more for each
 * of its own: where it wires modules together, and where it works. This keeps the cost linear.
 */
const ALLOWANCE = 800
const WIRING_RATE = 2
const WORKING_RATE = 0.5
const WRAPPER_FACTOR = 3
/** So many frames deep, an object may be made from objects that are made from others. */
const MAX_DEPTH = 6
/** So many calls below the top level of a file, code is taken to wire a program together. */
const WIRING_DEPTH = 4

/** A function of so few instructions is cheap to run again. */
const SMALL = 40

/** As the program works, objects are followed only so many calls down from where they are first passed. */
const NEAR = 3

export class Frames {
  readonly #heap: Heap
  readonly #program: Program

  constructor(heap: Heap, program: Program) {
    this.#heap = heap
    this.#program = program
  }

  /** Says what a closure can be asked for from now on. */
  open(closure: Thing): void {
    const frame = new Frame(closure.routine!, closure)
    frame.depth = closure.maker!.depth
    frame.payer = closure.maker!.payer
    frame.level = closure.maker!.isWiring ? 0 : closure.maker!.level
    closure.generic = frame
    this.#heap.schedule(frame)
  }

  /** `isFresh`: no other call may share it, since it makes an object that must be told from theirs. Only such a frame may be beyond the budget. */
  select(
    closure: Thing,
    receiver: Values | undefined,
    given: Arguments,
    place: Place,
    isFresh = false,
  ): Frame | undefined {
    const routine = closure.routine!
    const caller = this.#heap.frame
    const uses = this.#program.usesOf(routine)
    const args = positionsOf(routine, given)
    const givesFunction = args.some((values) => values !== UNKNOWN && values.some(isFunction))
    // Most of what a program passes about as it works has no say in which functions run.
    let mask = caller.level < NEAR ? AS_CALLEE | AS_ITERATED : 0
    if (caller.isWiring || givesFunction || isFresh || (mask && routine.size <= SMALL)) mask = ~0

    const self = this.#receiverFor(closure, receiver, uses[RECEIVER], mask)
    let key = self ? `@${keyOf(self)}` : ''
    for (let at = 0; at < args.length; at++) {
      const use = uses[Math.min(at + 1, routine.arity)]
      args[at] = this.#telling(args[at], use & (this.#actsUnnamed(args[at]) ? ~0 : mask))
      if (args[at] !== UNKNOWN) key += `|${at}:${keyOf(args[at])}`
    }
    const keywords = this.#keywordsOf(routine, given)
    for (const [name, values] of keywords ?? []) key += `|${name}=${keyOf(values)}`
    // The function that it is given tells it from other calls already.
    if (isFresh && (caller.isWiring || !givesFunction)) {
      key += `#${caller.routine.unit.module!.id}.${place.at}.${caller.id}`
    }

    const known = key === '' ? genericFrame(closure) : closure.frames?.get(key)
    if (known) return known

    let depth = Math.max(closure.maker!.depth, isFresh ? caller.depth : 0)
    for (const values of [self ?? NONE, ...args, ...(keywords?.values() ?? [])]) {
      for (const { thing } of values) depth = Math.max(depth, thing.maker?.depth ?? 0)
    }
    const { payer } = caller
    const { size } = payer.routines[0]
    const isWiring =
      caller.isWiring &&
      caller.level < WIRING_DEPTH &&
      payer.spentOnWiring < ALLOWANCE + WIRING_RATE * size
    // A class has only so many subclasses, and each may need its own frame of what it inherits.
    const isCommon = !givesFunction && self?.[0].thing.kind !== 'any' && !routine.isConstructor
    // A small function that is given a function, as a wrapper is, gains most by a frame of its own.
    const isWrapper = givesFunction && routine.size <= (caller.level === 0 ? 4 * SMALL : SMALL)
    // There are no more such calls than closures, so a helper such as `memoize` needs no budget.
    const wrapsOwn =
      routine.size <= SMALL / 2 &&
      args.some((values) => values.some(({ thing }) => thing.routine && thing.maker === caller))
    const isAffordable =
      payer.spent < (ALLOWANCE + WORKING_RATE * size) * (isWrapper ? WRAPPER_FACTOR : 1) &&
      (!isCommon || routine.specialized * routine.size < ALLOWANCE)
    if (
      depth >= (wrapsOwn ? 2 * MAX_DEPTH : MAX_DEPTH) ||
      !(isWiring || isAffordable || wrapsOwn)
    ) {
      if (isFresh) return undefined
      // The linker has candidates for the methods of an object, but none for a function.
      return givesFunction
        ? this.#merge(closure, self, args, keywords, place)
        : genericFrame(closure)
    }

    const frame = new Frame(routine, closure, place)
    if (isWiring) payer.spentOnWiring += routine.size
    else payer.spent += routine.size
    if (isCommon && !isWiring) routine.specialized++
    frame.payer = payer
    frame.isWiring = isWiring
    frame.level = caller.level + 1
    frame.depth = depth + 1
    frame.receiver = self
    frame.args = args
    frame.keywords = keywords
    if (isFresh) frame.caller = caller
    ;(closure.frames ??= new Map()).set(key, frame)
    return frame
  }

  /** No name leads the linker to a special method, so an object that has one is followed at any depth. */
  #actsUnnamed(values: Values): boolean {
    const { objects } = this.#program.library
    return (
      !!objects &&
      values.some(({ thing, doubt }) => doubt < MAYBE && objects.hasSpecials(thing, this.#heap))
    )
  }

  /** What the frame must know of its receiver. Often that is nothing, or only its class. */
  #receiverFor(
    closure: Thing,
    receiver: Values | undefined,
    use: number,
    mask: number,
  ): Values | undefined {
    const routine = closure.routine!
    if (!routine.usesReceiver || !receiver || receiver === closure.home) return undefined
    const [{ thing }] = receiver
    const dispatches = use & (AS_CALLEE | AS_ITERATED)
    if (routine.isConstructor || use & mask || (dispatches && thing.maker?.isWiring)) {
      return receiver
    }
    const any = thing.kind === 'instance' ? thing.parents?.values[0].thing.any : thing
    return dispatches && any?.kind === 'any' && any.alone !== closure.home ? any.alone : undefined
  }

  /** Those of the values that can change which functions run. The others become opaque. */
  #telling(values: Values, use: number): Values {
    if (values === UNKNOWN || values.length === 0) return UNKNOWN
    const kept = values.filter(({ thing, doubt }) => {
      if (thing.kind === 'opaque' || thing.kind === 'data' || doubt === GUESS) return false
      if (doubt === MAYBE && !thing.isCarrier) return false
      if (thing.kind === 'text') return use & AS_KEY
      if (isFunction(thing.alone[0]) || (thing.origin && use !== 0 && this.#heap.frame.isWiring)) {
        return true
      }
      if (use & (AS_KEY | AS_STORE) && thing.kind !== 'any') return true
      if (thing.kind === 'any' && !this.#heap.frame.isWiring) return use & AS_CALLEE
      return use !== 0 && this.#heap.isCarrier(thing)
    })
    if (kept.length === 0) return UNKNOWN
    return kept.length === values.length ? values : [...kept, ...UNKNOWN]
  }

  #keywordsOf(routine: Routine, { keywords }: Arguments): Map<string, Values> | undefined {
    if (!keywords || !routine.hasKeywords) return undefined
    const telling = [...keywords]
      .filter(([name]) => !parameterNamed(routine, name))
      .map(([name, values]) => [name, this.#telling(values, AS_KEPT)] as const)
    return new Map(telling.filter(([, values]) => values !== UNKNOWN))
  }

  #merge(
    closure: Thing,
    self: Values | undefined,
    args: readonly Values[],
    keywords: ReadonlyMap<string, Values> | undefined,
    place: Place,
  ): Frame {
    let frame = closure.frames?.get('*')
    if (!frame) {
      frame = new Frame(closure.routine!, closure, place)
      ;(closure.frames ??= new Map()).set('*', frame)
      frame.isMerged = true
      frame.depth = 2 * MAX_DEPTH
    }

    const heap = this.#heap
    let hasGrown = false
    function gather(known: Values = NONE, values: Values): Values {
      const carriers = values.flatMap(({ thing }) => {
        const any = thing.kind === 'instance' ? thing.parents?.values[0].thing.any : undefined
        return thing.isCarrier ? (any ?? thing).as(MAYBE) : []
      })
      const slot = new Slot()
      heap.write(slot, union(union(known, UNKNOWN), [...new Set(carriers)]))
      const all = slot.values.length > known.length ? slot.values : known
      hasGrown ||= all !== known
      return all
    }
    const gathered = [...(frame.args ?? [])]
    args.forEach((values, at) => (gathered[at] = gather(gathered[at], values)))
    frame.args = gathered
    if (self) frame.receiver = gather(frame.receiver, self)
    const named = new Map(frame.keywords)
    for (const [name, values] of keywords ?? []) named.set(name, gather(named.get(name), values))
    frame.keywords = named

    if (hasGrown) this.#heap.schedule(frame)
    return frame
  }
}

/** Further arguments than these have no position of their own in a rest parameter. */
export const MOST_REST = 8

function positionsOf(routine: Routine, { args, rest, keywords }: Arguments): Values[] {
  const count = routine.arity + (routine.hasRest ? MOST_REST : 0)
  const positions: Values[] = []
  for (let at = 0; at < count && (at < args.length || rest); at++) positions.push(args[at] ?? rest)
  if (routine.hasRest && args.length >= count) {
    positions[count - 1] = unionOf([...args.slice(count - 1), rest ?? NONE])
  }

  for (const [name, values] of keywords ?? []) {
    const index = parameterNamed(routine, name)?.index
    if (index === undefined) continue
    while (positions.length <= index) positions.push(NONE)
    positions[index] = union(positions[index], values)
  }
  return positions
}

function parameterNamed({ facts }: Routine, name: string): { index: number } | undefined {
  return facts.code.find((one) => one.op === 'parameter' && one.name === name) as { index: number }
}

function keyOf(values: Values): string {
  let key = ''
  for (const { thing, doubt } of values) key += `${thing.id * 5 + doubt},`
  return key
}
