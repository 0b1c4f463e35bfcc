/** The instruction that is running, and the things that it can make. `Machine` runs it. */
import type { CallInstruction, CodeGraph, Instruction, Timing } from '../../source/index.ts'
import { Heap, HIDDEN } from './heap.ts'
import { Frames } from './frames.ts'
import type { Arguments, Call, Flow, Library, Model, RunOptions } from './library.ts'
import { Program } from './program.ts'
import {
  type Doubt,
  Frame,
  type Kind,
  NONE,
  type Outcome,
  type Place,
  Slot,
  SURE,
  type Thing,
  type Unit,
  type Values,
} from './state.ts'

/** On a prototype: its class. */
export const CLASS = `${HIDDEN}class`

const PARTS = 8

export abstract class Runtime implements Flow {
  readonly library: Library
  readonly program: Program
  readonly heap: Heap
  readonly frames: Frames
  /** The doubt over the native that is running, and how it was handed on, if it was. */
  doubt: Doubt = SURE
  handing: RunOptions | undefined
  /** What the instruction that is running has done. */
  protected current: Outcome | undefined
  /** The frames that found nothing where they needed a value. It may yet come. */
  protected starved: Set<Frame> | undefined = new Set()
  readonly #texts = new Map<string, Values>()
  readonly #shared = new Map<string, Thing>()
  readonly #accessors = new Map<string, Slot>()

  constructor(graph: CodeGraph, library: Library) {
    this.library = library
    this.heap = new Heap(library.objects !== undefined, library.commonNames)
    this.program = new Program(graph, library)
    this.frames = new Frames(this.heap, this.program)
  }

  /** Runs a frame that has not run yet, now or soon. */
  abstract start(frame: Frame): void
  abstract external(name: string): Thing
  abstract externalMember(thing: Thing, name: string): Values
  abstract isGlobal(thing: Thing): boolean
  abstract get(objects: Values, keys: Values | string): Values
  abstract set(objects: Values, keys: Values | string, values: Values): void
  abstract copy(objects: Values, from: Values): void
  abstract each(objects: Values): Values
  abstract spread(lists: Values): Arguments
  abstract run(functions: Values, call: Call, options?: RunOptions): Values
  abstract runMember(objects: Values, name: string, call: Arguments, options?: RunOptions): Values
  abstract resume(generators: Values): void
  abstract unmodelled(call: Call, self: Thing): Values

  get frame(): Frame {
    return this.heap.frame
  }

  get unit(): Unit {
    return this.heap.frame.routine.unit
  }

  get place(): Place {
    const { unit, facts } = this.heap.frame.routine
    const { at = facts.at, end = at } = facts.code[this.heap.register] as Partial<Place>
    return { unit, at, end }
  }

  /** Runs the top level of a file, unless it has begun to. */
  load(unit: Unit): Thing {
    if (!unit.module) {
      const frame = new Frame(unit.routines[0])
      unit.module = this.heap.create('module', '', frame)
      this.start(frame)
    }
    return unit.module
  }

  /** Whether to wait for a missing value, as where modules import each other. */
  isStarved(): boolean {
    return this.frame.isWiring && this.starved?.add(this.frame) !== undefined
  }

  outcome(): Outcome {
    if (!this.current) {
      const register = this.heap.register
      this.current = {
        frame: this.frame,
        register,
        runs: [],
        isOpen: false,
        isOutside: false,
        origins: undefined,
        passed: undefined,
      }
      ;(this.frame.outcomes ??= new Map()).set(register, this.current)
    }
    return this.current
  }

  /** When a function runs that this call hands to a library. */
  timing(): Timing | undefined {
    if (this.library.objects) return undefined
    const { runs = 'unknown' } = this.#instruction as CallInstruction
    return runs === 'now' ? undefined : runs
  }

  isSuperCall(): boolean {
    return (this.#instruction as CallInstruction).receiver !== undefined
  }

  /** All that `work` runs is in this much doubt. */
  doubting(doubt: Doubt, work: () => Values | void, how?: RunOptions): Values {
    const { doubt: before, handing } = this
    this.doubt = Math.max(doubt, before) as Doubt
    if (how?.isHanded) this.handing ??= how
    const result = work()
    this.doubt = before
    this.handing = handing
    return result ?? NONE
  }

  accessorsNamed(name: string): Slot {
    if (!this.#accessors.has(name)) this.#accessors.set(name, new Slot())
    return this.#accessors.get(name)!
  }

  text(text: string): Values {
    if (!this.#texts.has(text)) this.#texts.set(text, this.heap.create('text', text).alone)
    return this.#texts.get(text)!
  }

  shared(name: string): Thing {
    if (!this.#shared.has(name)) this.#shared.set(name, this.heap.create('object', '', this.frame))
    return this.#shared.get(name)!
  }

  make(kind: Kind, part = 0, of?: Thing): Thing {
    const { frame } = this
    const key = ((of?.id ?? 0) * frame.routine.size + this.heap.register) * PARTS + part
    let thing = (frame.made ??= new Map()).get(key) as Thing | undefined
    if (thing?.kind === kind) return thing
    // One call may meet models that make different things.
    if (thing) return this.make(kind, part, thing)
    frame.made.set(key, (thing = this.heap.create(kind, '', frame)))
    return thing
  }

  native(model: Model, part = 0, of?: Thing): Thing {
    let thing = this.make('native', part, of)
    while (thing.model && thing.model !== model) thing = this.make('native', part, thing)
    thing.model = model
    return thing
  }

  instanceOf(type: Thing, part: number): Thing {
    const instance = this.make('instance', part, type)
    this.heap.inherit(instance, this.prototypeOf(type))
    this.heap.joinFamilies(instance)
    return instance
  }

  /** A plain function has one from the start, but few need it. */
  prototypeOf(type: Thing): Values {
    if (this.library.objects) {
      this.heap.store(type, CLASS, type.alone)
      return type.alone
    }
    if (
      type.members?.get('prototype')?.isEmpty !== false &&
      type.routine!.facts.classSymbol === undefined
    ) {
      this.heap.store(type, 'prototype', this.heap.create('object', '', type.maker).alone)
    }
    const prototypes = this.heap.own(type, 'prototype').filter(({ thing }) => thing.maker)
    for (const { thing } of prototypes) this.heap.store(thing, CLASS, type.alone)
    return prototypes
  }

  instances(classes: Values): Values {
    const prototypes = classes.flatMap(({ thing, doubt }) =>
      thing.routine?.facts.classSymbol === undefined
        ? []
        : this.prototypeOf(thing).map((one) => this.heap.anyOf(one.thing).as(doubt)),
    )
    return prototypes.length === 1 && prototypes[0].doubt === SURE
      ? prototypes[0].thing.alone
      : prototypes
  }

  get #instruction(): Instruction {
    return this.frame.routine.facts.code[this.heap.register]
  }
}
