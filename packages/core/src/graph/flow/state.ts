/** The state of the analysis: things, the places that hold them, and the frames that make them. */
import {
  FIRST_TEXT,
  type FlowFacts,
  type FlowFunction,
  type IndexedFile,
  type Origin,
  type Range,
  type Register,
  type SymbolIndex,
  type Timing,
} from '../../source/index.ts'
import { NO_READERS, type Readers } from './readers.ts'

export const SURE = 0
/** It comes out of a loop, so its fellows are used too. */
export const EACH = 1
/** One of it and its fellows is used, as with a computed key. */
export const CHOICE = 2
/** It may not be here at all. */
export const MAYBE = 3
/** Only a name speaks for it. */
export const GUESS = 4

export type Doubt = typeof SURE | typeof EACH | typeof CHOICE | typeof MAYBE | typeof GUESS

export interface Value {
  readonly thing: Thing
  readonly doubt: Doubt
}

/** Never changed, so it can be shared. */
export type Values = readonly Value[]

/** The key of a member: a text, or an object such as a class or a symbol. */
export type Key = string | Thing

export interface Place extends Range {
  readonly unit: Unit
}

/**
 * - `opaque`: anything, such as an argument of a function that is looked at on its own.
 * - `data`: a number, or a text that is not known.
 * - `list`: an array, a set or a map.
 * - `any`: whichever instance of a class.
 * - `external`: something from outside the project that has a name.
 * - `foreign`: what a call of that returns.
 * - `native`: a function from outside whose work a table describes, such as a bound one.
 */
export type Kind =
  | 'opaque'
  | 'data'
  | 'text'
  | 'object'
  | 'list'
  | 'module'
  | 'function'
  | 'instance'
  | 'any'
  | 'external'
  | 'foreign'
  | 'native'

const CARRIERS = new Set<Kind>(['module', 'function', 'instance', 'any', 'native'])

/** Stands for all that one instruction makes in one frame. */
export class Thing {
  readonly kind: Kind
  readonly id: number
  /** The text, or the name of what is external. */
  readonly name: string
  /** For a function, this is also where its free variables are. */
  readonly maker: Frame | undefined
  readonly alone: Values
  /** A function can be got from it. Only such arguments give a callee a frame of its own. */
  isCarrier: boolean
  /** It is, or holds, a collection that is made empty. */
  isEmpty = false
  /** It is a key and its value, and stands for every such pair of a collection. */
  isEntry = false
  members: Map<Key, Slot> | undefined = undefined
  /** The members whose key is not known. */
  others: Slot | undefined = undefined
  parents: Slot | undefined = undefined
  /** The instructions that would go another way if it had more keys, had `others` or parents, or were a carrier. */
  keyWatchers: Readers = NO_READERS
  baseWatchers: Readers = NO_READERS
  carrierWatchers: Readers = NO_READERS
  /** The last call that has run it, if it is a native. */
  calledBy: object | undefined = undefined
  /** For a prototype: its instances, and the prototypes below it. For `any`: those of its class. */
  family: Slot | undefined = undefined
  /** For a prototype, the `any` of its class. */
  any: Thing | undefined = undefined
  /** For what is external, where the language has origins. */
  origin: Origin | undefined = undefined
  routine: Routine | undefined = undefined
  accessor: 'get' | 'set' | undefined = undefined
  /** For a function: the frame in which all arguments are opaque, and the others by their arguments. */
  generic: Frame | undefined = undefined
  frames: Map<string, Frame> | undefined = undefined
  /** For a function: what it runs on where a call gives it nothing. */
  home: Values | undefined = undefined
  /** For a native: its `Model`. */
  model: unknown = undefined
  /** For a bound method: the function that runs on its `home`. */
  delegate: Thing | undefined = undefined
  #doubted: Value[] | undefined = undefined

  constructor(kind: Kind, id: number, name = '', maker?: Frame) {
    this.kind = kind
    this.id = id
    this.name = name
    this.maker = maker
    this.alone = [{ thing: this, doubt: SURE }]
    this.isCarrier = CARRIERS.has(kind)
  }

  as(doubt: Doubt): Value {
    if (doubt === SURE) return this.alone[0]
    return ((this.#doubted ??= [])[doubt] ??= { thing: this, doubt })
  }
}

export const NONE: Values = []
export const UNKNOWN: Values = new Thing('opaque', 0).alone
export const PRIMITIVE: Values = new Thing('data', 1).alone

/** A longer set is searched by an index. */
export const SHORT = 12
/** How many things of each sort one place keeps apart. */
const LIMITS = {
  text: 12,
  /** Objects that are made as the program works, and those that are made as its modules load. */
  working: 6,
  wired: 32,
  class: 6,
  doubtful: 8,
  /** What the top level of a file has made, but may not be here. */
  declared: 48,
}
export const LOWEST_LIMIT = Math.min(...Object.values(LIMITS))

type Sort = keyof typeof LIMITS

/** Absent for what has no limit: the top level of a file makes no more things than it has code. */
function sortOf({ thing: { kind, maker }, doubt }: Value): Sort | undefined {
  if (kind === 'text') return 'text'
  if (kind === 'any') return 'class'
  if (maker === undefined) return undefined
  if (!maker.closure && doubt < GUESS) return doubt === MAYBE ? 'declared' : undefined
  if (doubt >= MAYBE) return 'doubtful'
  if (kind === 'function' || kind === 'native') return undefined
  return maker.isWiring && doubt < CHOICE ? 'wired' : 'working'
}

/** A set of values that only grows. */
export class Slot {
  readers: Readers = NO_READERS
  /** Where each function was put here. */
  places: Map<Thing, Place> | undefined = undefined
  #values: Value[] = NONE as Value[]
  #index: Set<Value> | undefined = undefined
  /** Someone has `#values`, so the next change copies it. */
  #isShared = true
  #counts: Partial<Record<Sort, number>> | undefined = undefined

  get values(): Values {
    this.#isShared = true
    return this.#values
  }

  get size(): number {
    return this.#values.length
  }

  get isEmpty(): boolean {
    return this.#values.length === 0
  }

  /** Says whether any was new. `widen` gives what stands in for an object that is one too many. */
  add(values: Values, widen: (value: Value) => Value): boolean {
    if (values === this.#values) return false
    const before = this.#values.length
    if (before === 0 && values.length === 1) {
      this.#values = values as Value[]
      return true
    }

    for (const given of values) {
      if (this.#has(given) || (given.thing.kind === 'data' && this.#has(UNKNOWN[0]))) continue
      let value = this.#isOneTooMany(given) ? widen(given) : given
      if (value !== given && !this.#has(value) && this.#isOneTooMany(value)) [value] = UNKNOWN
      if (value !== given && this.#has(value)) continue

      if (this.#isShared) this.#values = this.#values.slice()
      this.#isShared = false
      this.#values.push(value)
      this.#index?.add(value)
    }
    return this.#values.length > before
  }

  #isOneTooMany(value: Value): boolean {
    const sort = sortOf(value)
    if (!sort) return false
    const counts = (this.#counts ??= {})
    return (counts[sort] = (counts[sort] ?? 0) + 1) > LIMITS[sort]
  }

  #has(value: Value): boolean {
    if (this.#values.length <= SHORT) return this.#values.includes(value)
    return (this.#index ??= new Set(this.#values)).has(value)
  }
}

export class Routine {
  readonly unit: Unit
  readonly facts: FlowFunction
  readonly parent: Routine | undefined
  /** With the functions inside it. */
  size: number
  readonly isConstructor: boolean
  usesReceiver = false
  /** Its closures assign to its variables. */
  hasState = false
  /** How many arguments it takes by position, and whether it takes any more. */
  arity = 0
  hasRest = false
  hasKeywords = false
  /** The registers that are variables: 1 if others only read it, 2 if it is written. */
  readonly variables: Uint8Array
  /** The registers that are called. */
  called: Set<Register> | undefined = undefined
  /** The objects that are the props of an element. */
  props: Set<Register> | undefined = undefined
  /** The objects that have members added. */
  filled: Set<Register> | undefined = undefined
  /** What is done with the receiver and each parameter, as bits. */
  readonly uses: number[] = []
  /** Each parameter that is an argument of a call. */
  readonly passes: [parameter: number, site: number, position: number][] = []
  hasAllUses = false
  /** Some function other than the one around it calls it. */
  isRunElsewhere = false
  readonly closures = new Slot()
  readonly frames: Frame[] = []
  /** How many of them it has been given for the objects of particular calls. */
  specialized = 0

  constructor(unit: Unit, facts: FlowFunction, parent: Routine | undefined) {
    this.unit = unit
    this.facts = facts
    this.parent = parent
    this.size = facts.code.length + 1
    const kind = facts.symbol === undefined ? undefined : unit.file.facts.symbols[facts.symbol].kind
    this.isConstructor = facts.classSymbol !== undefined || kind === 'constructor'
    this.variables = new Uint8Array(facts.code.length)
  }

  outer(up: number): Routine {
    let { parent } = this
    if (up === 0) return this
    while (--up > 0) parent = parent!.parent
    return parent!
  }
}

export const flowOf = ({ facts, links }: IndexedFile): FlowFacts | undefined =>
  links.flow ?? facts.flow

/** One file. */
export class Unit {
  readonly file: IndexedFile
  readonly flow: FlowFacts
  /** All the files of the project. */
  readonly files: ReadonlyMap<string, IndexedFile>
  readonly routines: Routine[] = []
  readonly bySymbol = new Map<SymbolIndex, Routine>()
  readonly texts: (Values | undefined)[] = []
  module: Thing | undefined = undefined
  /** The instructions of the frames that its calls have led to: as it loads, and as it works. */
  spentOnWiring = 0
  spent = 0

  constructor(file: IndexedFile, files: ReadonlyMap<string, IndexedFile>, flow = flowOf(file)!) {
    this.files = files
    this.file = file
    this.flow = flow
    for (const facts of this.flow.functions) {
      const routine = new Routine(this, facts, this.routines[facts.parent])
      this.routines.push(routine)
      if (facts.classSymbol !== undefined) this.bySymbol.set(facts.classSymbol, routine)
      if (facts.symbol !== undefined) this.bySymbol.set(facts.symbol, routine)
    }
  }

  textOf(register: Register | undefined): string | undefined {
    if (register === undefined || register > FIRST_TEXT) return undefined
    return this.flow.texts[FIRST_TEXT - register]
  }
}

/** A function that an instruction runs. */
export interface Run {
  readonly frame: Frame
  readonly doubt: Doubt
  /**
   * - `called`: it is the callee.
   * - `linked`: the callee is opaque, and this is what the linker found.
   * - `handed`: it is an argument, or a library runs it.
   * - `implied`: the language or a library runs it in the callee's place.
   */
  readonly manner: 'called' | 'linked' | 'handed' | 'implied'
  readonly timing: Timing | undefined
}

/** What one instruction does in one frame. */
export interface Outcome {
  readonly frame: Frame
  readonly register: Register
  runs: Run[]
  /** The callee may be something that the flow has lost sight of. */
  isOpen: boolean
  /** The callee may be from outside the project. */
  isOutside: boolean
  /** Each callee from outside whose origin is known, and how sure it is to be the one. */
  origins: [Origin, Doubt][] | undefined
  /** The functions that the callee can take straight from its arguments. */
  passed: Thing[] | undefined
}

export class Frame {
  readonly routine: Routine
  readonly id: number
  /** Absent at the top level of a file. */
  readonly closure: Thing | undefined
  /** The call that it was made for, unless it is the one that looks at a function on its own. */
  readonly place: Place | undefined
  /** For a factory's frame: the one that made that call. */
  caller: Frame | undefined = undefined
  depth = 0
  /** It runs as modules load, this many calls below their top level. */
  isWiring: boolean
  level = 0
  /** The file whose code began the calls that have led to it. */
  payer: Unit
  receiver: Values | undefined = undefined
  /** By position. The last of a function with a rest parameter holds all further ones. */
  args: readonly Values[] | undefined = undefined
  keywords: ReadonlyMap<string, Values> | undefined = undefined
  /** It stands for all calls that are beyond the budget, and gathers their arguments. */
  isMerged = false
  readonly variables: (Slot | undefined)[] = []
  readonly result = new Slot()
  /** By register and part. */
  made: Map<number, Thing> | undefined = undefined
  readonly closures: Thing[] = []
  yielded: Thing | undefined = undefined
  /** The members that it has got functions from. */
  stores: Set<Slot> | undefined = undefined
  /** A variable that is assigned to has no entry. It is read where it is used. */
  readonly registers: (Values | undefined)[]
  /** The instructions that must run again. */
  stale: Uint8Array | undefined = undefined
  outcomes: Map<Register, Outcome> | undefined = undefined
  /** The last instruction that has run it. A doubtful run of it adds nothing there. */
  enteredBy: Outcome | undefined = undefined
  /** Its position among all frames that have run. */
  serial = -1
  isQueued = false
  hasRun = false

  constructor(routine: Routine, closure?: Thing, place?: Place) {
    this.routine = routine
    this.id = routine.frames.push(this)
    // A list that grows keeps room to spare.
    this.registers = routine.facts.code.map(() => undefined)
    this.closure = closure
    this.place = place
    this.isWiring = !closure
    this.payer = routine.unit
  }

  outer(up: number): Frame {
    if (up === 0) return this
    let frame = this.closure!.maker!
    while (--up > 0) frame = frame.closure!.maker!
    return frame
  }

  variable(register: Register): Slot {
    return (this.variables[register] ??= new Slot())
  }
}

/** The frame in which all arguments are opaque. */
export function genericFrame(closure: Thing): Frame {
  return closure.generic!
}
