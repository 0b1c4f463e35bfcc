/**
 * An abstract interpreter. It runs each function with opaque arguments, and again for each set of
 * arguments that hold functions, until nothing changes.
 */
import { LIMITS } from '../../diagnostics/messages/limits.ts'
import {
  type CallInstruction,
  DATA,
  FIRST_TEXT,
  type Instruction,
  NOTHING,
  OPAQUE,
  type Register,
} from '../../source/index.ts'
import type { Pausable } from '../../util/pausable.ts'
import { Calls } from './calls.ts'
import { Handing } from './handing.ts'
import { MOST_REST } from './frames.ts'
import type { Arguments, Call, RunOptions } from './library.ts'
import { type Keys, Members } from './members.ts'
import { Modules } from './modules.ts'
import { usersOf } from './program.ts'
import { Runtime } from './runtime.ts'
import {
  CHOICE,
  type Frame,
  genericFrame,
  NONE,
  PRIMITIVE,
  type Routine,
  SURE,
  type Thing,
  UNKNOWN,
  type Values,
} from './state.ts'
import {
  areInert,
  areSame,
  doubted,
  isFunction,
  isOpaque,
  singled,
  union,
  unionOf,
} from './values.ts'

type Registers = Frame['registers']

/** A callee runs at once, so that its caller need not run again, but only so deep. */
const MAX_NESTING = 48

export class Machine extends Runtime {
  readonly #members = new Members(this)
  readonly #handing = new Handing(this)
  readonly #calls = new Calls(this, this.#members, this.#handing)
  readonly #modules = new Modules(this)
  #nesting = 0
  #mostWork = 0
  /** The function that was running when the work passed its limit. The solution is then not whole. */
  stoppedIn: Routine | undefined;

  *solve(): Pausable {
    yield* this.program.survey()
    let size = 0
    for (const { routines } of this.program.units.values()) size += routines[0]?.size ?? 0
    this.#mostWork = LIMITS.flowSteps + LIMITS.flowStepsPerInstruction * size

    for (const unit of this.program.units.values()) {
      this.load(unit)
      yield
    }
    yield* this.#settle()

    const starved = this.starved!
    this.starved = undefined
    for (const frame of starved) this.heap.schedule(frame)
    yield* this.#settle()
  }

  start(frame: Frame): void {
    if (frame.hasRun) return
    if (this.#nesting < MAX_NESTING) this.#run(frame)
    else this.heap.schedule(frame)
  }

  external(name: string): Thing {
    return this.#modules.external(name)
  }

  externalMember(thing: Thing, name: string): Values {
    return this.#modules.memberOf(thing, name)
  }

  isGlobal(thing: Thing): boolean {
    return this.#modules.isGlobal(thing)
  }

  get(objects: Values, keys: Values | string): Values {
    return this.#members.get(objects, this.#members.keysOf(keys))
  }

  set(objects: Values, keys: Values | string, values: Values): void {
    this.#members.set(objects, this.#members.keysOf(keys), values)
  }

  copy(objects: Values, from: Values): void {
    this.#members.copy(objects, from)
  }

  each(objects: Values): Values {
    return this.#members.each(objects)
  }

  spread(lists: Values): Arguments {
    return this.#members.spread(lists)
  }

  run(functions: Values, call: Call, options?: RunOptions): Values {
    return this.#calls.run(functions, call, options)
  }

  runMember(objects: Values, name: string, call: Arguments, options: RunOptions = {}): Values {
    return this.#calls.implicit(objects, name, call, options)
  }

  resume(generators: Values): void {
    this.#calls.resume(generators)
  }

  unmodelled(call: Call, self: Thing): Values {
    return this.#handing.unmodelled(call, self)
  }

  *#settle(): Pausable {
    const { heap } = this
    while (heap.queue.length > 0 && !this.stoppedIn) {
      for (const frame of heap.queue.splice(0)) {
        if (frame.isQueued) this.#run(frame)
        if (heap.work > this.#mostWork) {
          this.stoppedIn = frame.routine
          return
        }
        yield
      }
      if (heap.queue.length > 0) continue
      this.#wakeReadersOfLost()
      heap.retryExports()
    }
  }

  #wakeReadersOfLost(): void {
    const keys = new Set(this.heap.newlyLost.splice(0))
    if (keys.size === 0) return
    const isWanted = (name: string | undefined): boolean => keys.has(name!)

    for (const unit of this.program.units.values()) {
      if (!unit.flow.texts.some(isWanted)) continue
      for (const { facts, frames } of unit.routines) {
        facts.code.forEach((one, at) => {
          if ((one.op !== 'get' && one.op !== 'call') || !isWanted(unit.textOf(one.key))) return
          for (const frame of frames) this.heap.schedule(frame, at)
        })
      }
    }
  }

  /** The first time, all of its instructions. After that, those whose inputs have changed. */
  #run(frame: Frame): void {
    const { heap, doubt, handing } = this
    const { frame: caller, register } = heap
    const outcome = this.current
    const { routine, registers, hasRun } = frame
    if (!hasRun) frame.serial = heap.started.push(frame) - 1
    heap.frame = frame
    frame.isQueued = false
    frame.hasRun = true
    this.doubt = SURE
    this.handing = undefined
    this.#nesting++

    for (let at = 0; at < routine.facts.code.length; at++) {
      if (hasRun && !frame.stale?.[at]) continue
      if (frame.stale) frame.stale[at] = 0
      if (hasRun) frame.outcomes?.delete(at)

      const values = this.#step(frame, at)
      if (!hasRun) registers[at] = values
      else if (values && !areSame(values, registers[at]!)) {
        registers[at] = values
        for (const user of usersOf(routine)[at] ?? []) frame.stale![user] = 1
      }
    }

    this.#nesting--
    heap.frame = caller
    heap.register = register
    this.current = outcome
    this.doubt = doubt
    this.handing = handing
  }

  #step(frame: Frame, at: Register): Values | undefined {
    const { heap } = this
    const { facts, variables } = frame.routine
    const instruction = facts.code[at]
    heap.register = at
    heap.work++
    this.current = undefined

    let values = heap.bounded(this.#execute(instruction, frame.registers, frame))
    if (this.library.objects) values = this.library.objects.thin(values, this)
    if (values.length === 0 && !frame.isWiring && instruction.op !== 'either') values = UNKNOWN
    if (variables[at] === 0) return values
    heap.write(frame.variable(at), variables[at] === 2 ? singled(values) : values)
    return variables[at] === 2 ? undefined : values
  }

  #value(register: Register, registers: Registers): Values {
    if (register >= 0) return registers[register] ?? this.heap.read(this.frame.variable(register))
    if (register === NOTHING) return NONE
    if (register === DATA) return PRIMITIVE
    if (register === OPAQUE) return UNKNOWN
    const { unit } = this
    return (unit.texts[FIRST_TEXT - register] ??= this.text(unit.textOf(register)!))
  }

  #keys(register: Register, registers: Registers): Keys {
    const text = this.unit.textOf(register)
    return text === undefined ? this.#members.keysOf(this.#value(register, registers)) : [text]
  }

  #execute(one: Instruction, registers: Registers, frame: Frame): Values {
    const { heap } = this
    const members = this.#members
    switch (one.op) {
      case 'get': {
        const objects = this.#value(one.object, registers)
        if (objects === UNKNOWN) {
          const key = this.unit.textOf(one.key)!
          if (!heap.lost.members?.has(key) && !this.program.accessors.has(key)) return UNKNOWN
        }
        const model = this.library.objects
        if (model) return model.get(objects, this.unit.textOf(one.key)!, this)
        return members.get(objects, this.#keys(one.key, registers))
      }
      case 'read':
        return heap.read(frame.outer(one.up).variable(one.register))
      case 'call':
        return this.#call(one, registers)
      case 'parameter':
        return frame.args?.[one.index] ?? UNKNOWN
      case 'either':
        if (one.values.length === 1) return this.#value(one.values[0], registers)
        return unionOf(one.values.map((register) => this.#value(register, registers)))
      case 'return':
        heap.write(frame.result, singled(this.#returned(this.#value(one.value, registers), frame)))
        return NONE
      case 'object':
        return this.#object(one, registers, frame)
      case 'function':
        return this.#closure(one, registers, frame)
      case 'set': {
        const keys = this.#keys(one.key, registers)
        members.set(this.#value(one.object, registers), keys, this.#value(one.value, registers))
        return NONE
      }
      case 'write': {
        const values = singled(heap.worthKeeping(this.#value(one.value, registers), true))
        heap.write(frame.outer(one.up).variable(one.register), values)
        return NONE
      }
      case 'typed':
        return this.#typed(this.#value(one.value, registers), this.#value(one.type, registers))
      case 'default': {
        const values = this.#value(one.value, registers)
        if (
          values.length > 0 &&
          values.every((value) => value.doubt === SURE && !isOpaque(value))
        ) {
          return values
        }
        return union(values, this.#value(one.fallback, registers))
      }
      case 'replace': {
        const original = this.#value(one.original, registers)
        const others = this.#value(one.value, registers).filter(
          ({ thing }) =>
            this.#mayReplace(thing) && !original.some((value) => value.thing === thing),
        )
        return others.length > 0 ? others : original
      }
      case 'receiver':
        return frame.receiver ?? this.#homeOf(frame)
      case 'rest':
        return this.#rest(one.index, frame)
      case 'keywords': {
        if (!frame.keywords) return UNKNOWN
        const object = this.make('object')
        for (const [name, values] of frame.keywords) heap.store(object, name, values)
        heap.inherit(object, UNKNOWN)
        return object.alone
      }
      case 'each':
        return members.each(this.#value(one.object, registers))
      case 'copy': {
        const except = one.except?.map((key) => this.unit.textOf(key))
        members.copy(this.#value(one.object, registers), this.#value(one.from, registers), except)
        return NONE
      }
      case 'inherit': {
        const from = this.#value(one.from, registers)
        const parents = this.library.objects && from.length > 1 ? doubted(from, CHOICE) : from
        for (const { thing } of this.#value(one.object, registers)) {
          if (thing.maker) heap.inherit(thing, parents)
        }
        return NONE
      }
      case 'yield': {
        const yielded = (frame.yielded ??= heap.create('list', '', frame))
        heap.store(yielded, undefined, this.#value(one.value, registers))
        heap.write(frame.result, yielded.alone)
        return NONE
      }
      case 'external':
        return this.#modules.global(one.name)
      case 'instance':
        return this.#value(one.type, registers).flatMap(({ thing }) =>
          thing.routine ? this.instanceOf(thing, 0).alone : UNKNOWN,
        )
      case 'module':
        if (one.file !== undefined) return this.#modules.moduleAt(one.file)
        return this.#modules.imported(one.site, one.isCommonJs)
      case 'package':
        return this.#modules.packaged(one.site, one.name, one.member)
      case 'modules':
        return this.#modules.matched(one.site, one.isLazy)
      case 'linked':
        return this.#modules.linked(one)
    }
  }

  #mayReplace({ kind }: Thing): boolean {
    return (
      kind === 'function' || (!!this.library.objects && (kind === 'native' || kind === 'instance'))
    )
  }

  #call(one: CallInstruction, registers: Registers): Values {
    const callee = this.#value(one.callee, registers)
    const isIdle = one.kind === 'implicit' && areInert(callee)
    // An operator may be the right operand's.
    if (isIdle && (!this.library.objects || (callee.length > 0 && one.args.length === 0))) {
      return UNKNOWN
    }
    const keys = one.key === undefined ? undefined : this.#keys(one.key, registers)
    const receiver = one.receiver === undefined ? undefined : this.#value(one.receiver, registers)
    const args = one.args.map((register) => this.#value(register, registers))

    const keywords = one.keywords && this.#keywords(one.keywords, args.splice(-one.keywords.length))
    let rest: Values | undefined
    if (one.spread !== undefined) {
      const [list, ...after] = args.splice(one.spread)
      const spread = this.#members.spread(list)
      args.push(...spread.args)
      if (spread.rest || after.length > 0) rest = unionOf([spread.rest ?? NONE, ...after])
    }
    return this.#calls.written(one, callee, keys, {
      receiver,
      args,
      rest,
      keywords,
      kind: one.kind,
    })
  }

  /** A collection that it has filled with data is data. One that it has found may yet be filled. */
  #returned(values: Values, frame: Frame): Values {
    return this.heap.worthKeeping(
      values,
      !values.some(({ thing }) => thing.maker === frame && thing.others),
    )
  }

  #keywords(names: readonly string[], all: readonly Values[]): Map<string, Values> {
    const keywords = new Map<string, Values>()
    names.forEach((name, at) => {
      if (name !== '') return void keywords.set(name, all[at])
      for (const { thing } of all[at]) {
        for (const key of this.heap.keysOf(thing)) {
          if (typeof key !== 'string') continue
          keywords.set(key, union(keywords.get(key) ?? NONE, this.heap.own(thing, key)))
        }
      }
    })
    return keywords
  }

  #rest(index: number, frame: Frame): Values {
    if (!frame.args) return UNKNOWN
    const list = this.make('list')
    const last = frame.routine.arity + MOST_REST - 1
    frame.args.forEach((values, at) => {
      if (at >= index) this.heap.store(list, at < last ? String(at - index) : undefined, values)
    })
    return list.alone
  }

  #object(one: Instruction & { op: 'object' }, registers: Registers, frame: Frame): Values {
    const all = one.values.map((register) => this.#value(register, registers))
    // Most objects are plain data.
    const isData =
      all.length > 0 &&
      !frame.isWiring &&
      all.every((values) => areInert(this.heap.worthKeeping(values, true)))
    if (isData && !frame.routine.filled?.has(this.heap.register)) return UNKNOWN

    const object = this.make(one.keys ? 'object' : 'list')
    const { place } = this
    object.isEmpty = all.length === 0
    all.forEach((values, at) => {
      const keys = one.keys ? this.#keys(one.keys[at], registers) : [String(at)]
      for (const key of keys) this.heap.store(object, key, values, place)
      if (values.some(({ thing }) => thing.isEmpty && !thing.others)) object.isEmpty = true
    })
    for (const key of one.keys ?? []) {
      this.library.literals?.get(this.unit.textOf(key)!)?.(object, this)
    }
    return object.alone
  }

  #closure(one: Instruction & { op: 'function' }, registers: Registers, frame: Frame): Values {
    const closure = this.make('function')
    if (one.receiver !== undefined) {
      const home = this.#value(one.receiver, registers)
      const hasChanged = closure.home && closure.home.length !== home.length
      if (hasChanged) {
        this.heap.schedule(genericFrame(closure))
        for (const known of closure.frames?.values() ?? []) this.heap.schedule(known)
      }
      closure.home = home
    }
    if (!closure.routine) {
      closure.routine = this.unit.routines[one.index]
      closure.accessor = one.accessor
      frame.closures.push(closure)
      this.frames.open(closure)
      this.heap.write(closure.routine.closures, closure.alone)
    }
    return closure.alone
  }

  #homeOf({ closure, routine }: Frame): Values {
    if (routine.facts.classSymbol === undefined) return closure?.home ?? UNKNOWN
    return this.instances(closure!.alone)
  }

  #typed(values: Values, types: Values): Values {
    if (types.length === 0 || (values.length > 0 && !values.some(isOpaque))) return values
    const stated = unionOf(
      types.map((type) => {
        const injected = this.library.inject?.(type.thing, this, type.doubt) ?? NONE
        return injected.length > 0 || !isFunction(type) ? injected : this.instances([type])
      }),
    )
    if (stated.length === 0) return values
    return values.length <= 1
      ? stated
      : union(
          values.filter((one) => !isOpaque(one)),
          stated,
        )
  }
}
