/** What becomes of the functions that a call is given, in the project and outside it. */
import type { CallInstruction, Timing } from '../../source/index.ts'
import type { Call } from './library.ts'
import { ESCAPED } from './members.ts'
import type { Runtime } from './runtime.ts'
import {
  type Doubt,
  GUESS,
  MAYBE,
  NONE,
  PRIMITIVE,
  SURE,
  type Thing,
  UNKNOWN,
  type Value,
  type Values,
} from './state.ts'
import { doubted, isFunction, union, unionOf } from './values.ts'

/** So deep in the objects that a library is given, it is taken to look for functions. */
const HANDED_DEPTH = 6
const FOREIGN_PART = 5
const HANDLER = /^on[A-Z]/

export const NO_ARGUMENTS: Call = { args: [], rest: UNKNOWN }

const isClass = ({ thing }: Value): boolean => thing.routine?.facts.classSymbol !== undefined

export class Handing {
  readonly #runtime: Runtime

  constructor(runtime: Runtime) {
    this.#runtime = runtime
  }

  /** A library may run any function that it is given, and so may what it returns. */
  unmodelled(call: Call, self: Thing): Values {
    const runtime = this.#runtime
    const { heap, frame } = runtime
    const given = this.#carriersIn(call)
    const isOfPackage = self.kind !== 'opaque' && !runtime.isGlobal(self)
    const functions = this.#functionsIn(
      given,
      self.kind === 'opaque' ? 0 : HANDED_DEPTH,
      isOfPackage,
    )
    const handlers = call.kind === 'element' ? this.#handlersIn(given) : NONE
    const others =
      handlers.length > 0
        ? functions.filter((one) => !handlers.some(({ thing }) => thing === one.thing))
        : functions
    const results =
      call.kind === 'decorator'
        ? NONE
        : union(this.#hand(others, runtime.timing()), this.#hand(handlers, 'later'))
    if (isOfPackage && results.length > 0) this.#handResults(results)
    const escaped = union(
      union(given, functions),
      results.filter(({ thing }) => thing.kind === 'object'),
    )

    if (self.kind === 'foreign') {
      const known = heap.own(self, ESCAPED)
      // A call that gives it more functions is taken to register them, and to run none.
      if (functions.length === 0) {
        this.#runtime.run(known.filter(isFunction), NO_ARGUMENTS, { doubt: MAYBE })
      } else if (call.receiver) {
        // What is only perhaps the receiver would else gather the callbacks of the whole program.
        const isSure = call.receiver.some(({ doubt }) => doubt < MAYBE)
        // `session.query(User)` names a table. Were it kept, each later call would construct them all.
        const kept = runtime.library.objects ? escaped.filter((one) => !isClass(one)) : escaped
        heap.store(self, ESCAPED, isSure ? kept : doubted(kept, MAYBE), runtime.place)
      }
      // A client's response is data, and must not pass for the client.
      if (self.origin) return UNKNOWN
      if (known.length > 0 && escaped.length === 0) return [self.as(GUESS)]
      if (!call.receiver) return this.#foreign(union(known, escaped))
    }

    // The language's own functions give back no callback, but may give back a collection's elements.
    const lasts = call.kind === 'new' || !frame.closure
    if (
      self.kind === 'opaque' ||
      (!lasts && (isOfPackage ? escaped.length === 0 : given.every(isFunction)))
    ) {
      return UNKNOWN
    }
    if (self.kind === 'foreign' && escaped.length > 0) return self.alone
    const made = this.#foreign(escaped)
    // An instance of a package's class may be given callbacks later, as a subject is.
    made[0].thing.isEmpty ||= isOfPackage && call.kind === 'new'
    return made
  }

  /** The functions that are props named `on…`, and no other prop. */
  #handlersIn(given: Values): Values {
    const { heap } = this.#runtime
    const props = given.filter(({ thing }) => thing.kind === 'object')
    const valuesOf = (areHandlers: boolean): Values =>
      unionOf(
        props.flatMap(({ thing }) =>
          heap
            .keysOf(thing)
            .filter((key) => (typeof key === 'string' && HANDLER.test(key)) === areHandlers)
            .map((key) => heap.own(thing, key)),
        ),
      )
    const handlers = valuesOf(true).filter(isFunction)
    const others = new Set(handlers.length > 0 ? valuesOf(false).map(({ thing }) => thing) : [])
    return handlers.filter(({ thing }) => !others.has(thing))
  }

  /** A library runs what its callback gives it: a function, or a module that it has loaded. */
  #handResults(results: Values): void {
    const runtime = this.#runtime
    const modules = results.filter(({ thing }) => thing.kind === 'module')
    const entries = (runtime.library.moduleEntries ?? []).map((name) => runtime.get(modules, name))
    const functions = union(unionOf(entries), doubted(results, MAYBE)).filter(isFunction)
    this.#hand(functions, 'later')
  }

  #foreign(escaped: Values): Values {
    const runtime = this.#runtime
    const foreign = runtime.make('foreign', FOREIGN_PART)
    runtime.heap.store(foreign, ESCAPED, escaped, runtime.place)
    return foreign.alone
  }

  /** A function that is handed to a helper is charged to whoever hands it over. */
  charge(instruction: CallInstruction, call: Call): void {
    const runtime = this.#runtime
    const given = this.#carriersIn(call)
    if (given.length === 0) return

    const { code } = runtime.frame.routine.facts
    const isWrittenHere = (register: number): boolean => {
      const literal = code[register]
      return literal?.op === 'object' && literal.at >= instruction.at
    }
    const literals = instruction.args.flatMap((register, at) =>
      isWrittenHere(register) ? (call.args[at] ?? NONE) : NONE,
    )
    const handed = union(given.filter(isFunction), this.#functionsIn(literals, 1, false)).filter(
      (one) => !isClass(one),
    )
    this.#hand(handed, call.kind === 'element' ? 'later' : runtime.timing())
    runtime.outcome().passed = this.#functionsIn(given, 1, false).map(
      ({ thing }) => thing.delegate ?? thing,
    )
  }

  /** Functions that the callee is given, and may run. */
  #hand(functions: Values, timing: Timing | undefined): Values {
    return this.#runtime.run(functions, NO_ARGUMENTS, { timing, isHanded: true })
  }

  /** The arguments themselves, for a method of data that the flow knows nothing else of. */
  handArguments(call: Call): void {
    this.#hand(this.#functionsIn(this.#carriersIn(call), 0, false), this.#runtime.timing())
  }

  #carriersIn({ args, rest = NONE, keywords }: Call): Values {
    const { heap } = this.#runtime
    let carriers = NONE
    for (const values of keywords ? [...args, rest, ...keywords.values()] : [...args, rest]) {
      if (values.length === 0 || values === UNKNOWN || values === PRIMITIVE) continue
      carriers = union(
        carriers,
        values.filter(({ thing, doubt }) => doubt < GUESS && thing.maker && heap.isCarrier(thing)),
      )
    }
    return carriers
  }

  /** `withMethods`: the methods of instances too, as guesses. */
  #functionsIn(values: Values, depth: number, withMethods: boolean): Values {
    const { heap, frame, library } = this.#runtime
    const functions: Value[] = []
    const seen = new Set<Thing>()
    let level = values
    for (let at = 0; at <= depth && level.length > 0; at++) {
      const inner: Values[] = []
      for (const value of level) {
        const { thing, doubt } = value
        if (
          !thing.maker ||
          (doubt === GUESS && !withMethods) ||
          seen.has(thing) ||
          !heap.isCarrier(thing)
        ) {
          continue
        }
        seen.add(thing)
        const least = (floor: Doubt): Doubt => Math.max(doubt, floor) as Doubt

        if (isFunction(value)) {
          if (!thing.accessor) functions.push(value)
        } else if (thing.kind === 'foreign') {
          functions.push(...doubted(heap.own(thing, ESCAPED).filter(isFunction), least(MAYBE)))
        } else if (at === depth) continue
        else if (thing.kind === 'object' || thing.kind === 'list') {
          // A callback of this frame's, as of `useMemo`, makes objects for it.
          const isOwn = thing.maker === frame || thing.maker.closure?.maker === frame
          if (!isOwn && !thing.maker.isWiring && at > 0) continue
          inner.push(doubted(heap.allOf(thing), least(thing.maker === frame ? SURE : MAYBE)))
        } else if (thing.kind === 'instance' && withMethods && at === 0) {
          const methods =
            library.objects?.hooksOf(thing, this.#runtime) ?? heap.lookup(thing, undefined, [])
          inner.push(doubted(methods.filter(isFunction), GUESS))
        }
      }
      level = unionOf(inner)
    }
    return [...new Set(functions)]
  }
}
