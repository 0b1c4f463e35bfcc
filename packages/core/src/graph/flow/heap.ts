/** Members of objects. An instruction that reads something runs again when that changes. */
import { addTo } from '../../util/index.ts'
import { HIDDEN, type Register } from '../../source/index.ts'
import { NO_READERS, ReaderLists, type Readers } from './readers.ts'
import {
  CHOICE,
  type Doubt,
  type Frame,
  GUESS,
  type Key,
  type Kind,
  LOWEST_LIMIT,
  MAYBE,
  NONE,
  type Place,
  PRIMITIVE,
  Slot,
  SURE,
  Thing,
  UNKNOWN,
  type Value,
  type Values,
} from './state.ts'
import { areInert, doubted, isFunction, singled, union, unionOf } from './values.ts'

export { HIDDEN }

const isIndex = (key: Key): boolean => typeof key !== 'string' || !Number.isNaN(Number(key))

export const isHidden = (key: Key | undefined): boolean =>
  typeof key === 'string' && key.startsWith(HIDDEN)

const MOST_STARS = 8
const MOST_ANCESTORS = 24
const LARGEST_FAMILY = 96

/** It has too many instances and subclasses to go through. Its overrides are then known by name. */
export const isCrowded = ({ family }: Thing): boolean => (family?.size ?? 0) > LARGEST_FAMILY

export class Heap {
  /** The instruction that is running. */
  frame!: Frame
  register: Register = 0
  /** How many times an instruction has run or has read something. The time goes with it. */
  work = 0
  /** The frames that must run, or run again. */
  readonly queue: Frame[] = []
  /** The frames that have run, by their `serial`. */
  readonly started: Frame[] = []
  /** Takes what is stored in an opaque object. Any object may have that under the same name. */
  readonly lost: Thing
  /** The functions that any object has been given under each name, props aside, with that object. */
  readonly named = new Map<string, Map<Thing, Thing>>()
  /** The keys that `lost` has gained. Too many frames ask for it to have each be a watcher. */
  newlyLost: string[] = []
  /** A member of an earlier parent hides that of a later one. */
  readonly #isOrdered: boolean
  readonly #exporters = new Map<Key, Thing[]>()
  readonly #barrels = new Map<Thing, { all: Set<Thing>; others: Thing[] }>()
  readonly #readers = new ReaderLists()
  #missedExports = NO_READERS
  #hasNewExports = false
  #count = 2

  /** The names of too many members for anything to be known by one. */
  readonly #commonNames: ReadonlySet<string> | undefined

  constructor(isOrdered: boolean, commonNames?: ReadonlySet<string>) {
    this.#isOrdered = isOrdered
    this.#commonNames = commonNames
    this.lost = this.create('object')
  }

  create(kind: Kind, name?: string, maker?: Frame): Thing {
    return new Thing(kind, this.#count++, name, maker)
  }

  /** Without a register, all of its instructions. */
  schedule(frame: Frame, register?: Register): void {
    if (frame.hasRun) {
      const stale = (frame.stale ??= new Uint8Array(frame.routine.facts.code.length))
      if (register === undefined) stale.fill(1)
      else stale[register] = 1
    }
    if (!frame.isQueued) this.queue.push(frame)
    frame.isQueued = true
  }

  read(slot: Slot): Values {
    slot.readers = this.#watching(slot.readers)
    return slot.values
  }

  write(slot: Slot, values: Values): void {
    const wasEmpty = slot.isEmpty
    if (!slot.add(values, this.#widen) || slot.readers === NO_READERS) return
    if (!wasEmpty || !areInert(values)) slot.readers = this.#wake(slot.readers)
    // As the program works, what is missing is taken to be opaque already.
    else this.#readers.forEach(slot.readers, this.#rerunIfWiring)
  }

  /** As the program works, its data is not followed from one function or object to the next. */
  worthKeeping(values: Values, keepsEmpty: boolean): Values {
    if (values === UNKNOWN || values.length === 0) return values
    if (this.frame.isWiring) return values
    const kept = values.filter(({ thing }) => {
      if (!thing.maker) return thing.isCarrier
      return thing.maker.isWiring || (keepsEmpty && thing.isEmpty) || this.isCarrier(thing)
    })
    if (kept.length === values.length) return values
    return kept.length === 0 ? UNKNOWN : [...kept, ...UNKNOWN]
  }

  /** The same values, or fewer that stand for them. */
  bounded(values: Values): Values {
    if (values.length <= LOWEST_LIMIT) return values
    const slot = new Slot()
    slot.add(values, this.#widen)
    return slot.values
  }

  /** What stands for an object that is no longer followed. The linker's candidates then stand. */
  readonly #widen = ({ thing, doubt }: Value): Value => {
    if (thing.kind === 'text') return PRIMITIVE[0]
    const prototype =
      thing.kind === 'instance' && doubt < MAYBE ? thing.parents?.values[0].thing : undefined
    if (prototype?.maker) return (prototype.any ?? this.anyOf(prototype)).as(doubt)
    return UNKNOWN[0]
  }

  isCarrier(thing: Thing): boolean {
    if (thing.isCarrier) return true
    if (thing.maker) thing.carrierWatchers = this.#watching(thing.carrierWatchers)
    return false
  }

  /** A member of the thing itself. */
  own(thing: Thing, key: Key): Values {
    let slot = thing.members?.get(key)
    if (slot) return this.#found(slot)
    if (isShared(thing)) return NONE
    // Each `export *` is asked for many names that it lacks.
    if (thing.kind === 'module') thing.keyWatchers = this.#watching(thing.keyWatchers)
    else {
      ;(thing.members ??= new Map()).set(key, (slot = new Slot()))
      this.read(slot)
    }
    return NONE
  }

  /** The keys of the thing itself. */
  keysOf(thing: Thing): Key[] {
    if (isShared(thing)) return []
    thing.keyWatchers = this.#watching(thing.keyWatchers)
    const keys: Key[] = []
    for (const [key, slot] of thing.members ?? []) {
      if (!slot.isEmpty && !isHidden(key)) keys.push(key)
    }
    return keys
  }

  /** The members whose key is not known. */
  othersOf(thing: Thing): Values {
    if (thing.others) return this.#found(thing.others)
    this.#watchBase(thing)
    return NONE
  }

  /** Every member of the thing itself. */
  allOf(thing: Thing): Values {
    return unionOf([...this.keysOf(thing).map((key) => this.own(thing, key)), this.othersOf(thing)])
  }

  parentsOf(thing: Thing): Values {
    if (thing.parents) return this.read(thing.parents)
    this.#watchBase(thing)
    return NONE
  }

  /** The thing, and all that it inherits from. */
  lineageOf(thing: Thing, most = Infinity): Set<Thing> {
    const lineage = new Set([thing])
    for (const one of lineage) {
      if (lineage.size > most) break
      for (const parent of this.parentsOf(one)) lineage.add(parent.thing)
    }
    return lineage
  }

  /** The same in Python's order: each comes before its parents, and they come from left to right. */
  orderOf(thing: Thing): Thing[] {
    const order: Thing[] = []
    const seen = new Set([thing])
    const stack = [{ thing, left: [...this.parentsOf(thing)] }]
    while (stack.length > 0) {
      const parent = stack.at(-1)!.left.pop()?.thing
      if (!parent) order.push(stack.pop()!.thing)
      else if (seen.size < seen.add(parent).size) {
        stack.push({ thing: parent, left: [...this.parentsOf(parent)] })
      }
    }
    return order.reverse()
  }

  /**
   * A member, own or inherited. Without a key, any of them. If it may be inherited from outside
   * the project, that ancestor is added to `outside`.
   */
  lookup(thing: Thing, key: Key | undefined, outside: Thing[]): Values {
    const found = key === undefined ? this.#everyMember(thing) : this.#member(thing, key, outside)
    return thing.kind === 'any' ? union(found, this.#inFamily(thing, key)) : found
  }

  lostAs(key: Key): Values {
    if (typeof key !== 'string' || isHidden(key)) return doubted(this.own(this.lost, key), GUESS)
    if (this.#commonNames?.has(key)) return NONE
    // Most members are data, so a name alone speaks only for one that is called.
    if (!this.#isCalling()) return NONE
    const slot = this.lost.members?.get(key)
    return slot ? doubted(this.#found(slot), GUESS) : NONE
  }

  /** Without a key, it may be any member. */
  store(thing: Thing, key: Key | undefined, given: Values, place?: Place): void {
    const isVague = (key === undefined && thing.kind !== 'list') || thing === this.lost
    // A model's own parts are kept, whatever they hold.
    const kept = isHidden(key) ? given : this.worthKeeping(given, true)
    const values = thing.kind === 'module' ? given : storable(kept, isVague)
    if (values.length === 0) return

    let slot = key === undefined ? thing.others : thing.members?.get(key)
    if (!slot) {
      slot = new Slot()
      if (key === undefined) thing.others = slot
      else (thing.members ??= new Map()).set(key, slot)
      if (key === undefined) thing.baseWatchers = this.#wake(thing.baseWatchers)
    }
    if (slot.isEmpty && key !== undefined) {
      if (thing === this.lost && typeof key === 'string') this.newlyLost.push(key)
      if (thing.kind === 'module') {
        addTo(this.#exporters, key, thing)
        this.#hasNewExports = true
      }
      thing.keyWatchers = this.#wake(thing.keyWatchers)
    }
    this.write(slot, values)

    for (const value of values) {
      if (place && isFunction(value) && !slot.places?.has(value.thing)) {
        ;(slot.places ??= new Map()).set(value.thing, place)
      }
      if (place && value.thing.routine && value.doubt < GUESS) this.#name(thing, key, value.thing)
      if (value.doubt < MAYBE) this.#mayHold(thing, value.thing)
    }
  }

  inherit(thing: Thing, parents: Values): void {
    if (parents.length === 0) return
    if (!thing.parents) {
      thing.parents = new Slot()
      thing.baseWatchers = this.#wake(thing.baseWatchers)
    }
    const before = thing.parents.size
    this.write(thing.parents, parents)
    if (thing.kind === 'module' && thing.parents.size > before) {
      this.#barrels.clear()
      this.#hasNewExports = true
    }
    for (const parent of parents) this.#mayHold(thing, parent.thing)
  }

  /** Lets the `any` of each class above it find its members. */
  joinFamilies(member: Thing): void {
    for (const ancestor of this.lineageOf(member, MOST_ANCESTORS)) {
      if (ancestor !== member && ancestor.maker) {
        this.write((ancestor.family ??= new Slot()), member.alone)
      }
    }
  }

  anyOf(prototype: Thing): Thing {
    if (!prototype.any) {
      prototype.any = this.create('any', '', prototype.maker)
      prototype.any.family = prototype.family ??= new Slot()
      this.inherit(prototype.any, prototype.alone)
    }
    this.joinFamilies(prototype.any)
    this.joinFamilies(prototype)
    return prototype.any
  }

  /** The instances that an `any` stands for, and how sure each is to be the one. */
  instancesOf(any: Thing): Values {
    if (isCrowded(any)) return NONE
    const instances = this.read(any.family!).filter(({ thing }) => thing.kind === 'instance')
    return doubted(instances, instances.length > 1 ? MAYBE : SURE)
  }

  #member(thing: Thing, key: Key, outside: Thing[]): Values {
    let found = NONE
    const pending = [thing]
    // This list grows while it is read.
    for (const one of pending) {
      if (pending.length > MOST_ANCESTORS && one.kind !== 'module') return union(found, UNKNOWN)
      if (
        one !== thing &&
        (one.kind === 'opaque' || one.kind === 'external' || one.kind === 'foreign')
      ) {
        outside.push(one)
        if (one.kind === 'opaque') continue
      }
      const own = this.own(one, key)
      if (!one.others || !one.parents) this.#watchBase(one)
      found = union(found, own)
      if (one.others && !isHidden(key) && (one.kind !== 'list' || isIndex(key))) {
        found = union(found, doubted(this.#found(one.others), one.kind === 'list' ? CHOICE : MAYBE))
      }
      // `export *` passes on all but the default.
      if (one.kind === 'module' && key === 'default' && !one.members?.has('module.exports')) {
        continue
      }
      // An instance may have a member assigned only at times, and inherit it otherwise.
      if (own.length > 0 && one.kind !== 'instance' && one.kind !== 'any') continue
      const parents = one.parents ? this.read(one.parents) : NONE
      if (one.kind === 'module' && parents.length > MOST_STARS) {
        found = union(found, this.#exportedBehind(one, key, outside))
        continue
      }
      if (
        this.#isOrdered &&
        parents.length > 1 &&
        pending.at(-1) === one &&
        one.kind !== 'module'
      ) {
        const [, ...order] = this.orderOf(one)
        const isKnown = [one, ...order].every((it) =>
          this.parentsOf(it).every(({ doubt }) => !doubt),
        )
        if (isKnown) return union(found, this.#firstIn(order, key, outside))
      }
      for (const { thing: parent } of parents) {
        if (parent.kind !== 'data' && !pending.includes(parent)) pending.push(parent)
      }
    }
    return found
  }

  /** For a barrel, it is quicker to start from the modules that have the name. */
  #exportedBehind(barrel: Thing, key: Key, outside: Thing[]): Values {
    let behind = this.#barrels.get(barrel)
    if (!behind) {
      const all = this.lineageOf(barrel)
      const others = [...all].filter(({ kind }) => kind !== 'module' && kind !== 'data')
      this.#barrels.set(barrel, (behind = { all, others }))
    }
    const modules = (this.#exporters.get(key) ?? []).filter((one) => behind.all.has(one))
    const holders = modules.length > 0 ? modules : behind.others
    outside.push(...holders.filter(({ maker, kind }) => !maker || kind === 'foreign'))
    if (modules.length === 0) this.#missedExports = this.#watching(this.#missedExports)
    return unionOf(holders.map((one) => this.own(one, key)))
  }

  /** Where modules import each other, a barrel may be asked before it is whole. */
  retryExports(): void {
    if (this.#hasNewExports) this.#missedExports = this.#wake(this.#missedExports)
    this.#hasNewExports = false
  }

  #firstIn(order: readonly Thing[], key: Key, outside: Thing[]): Values {
    let found = NONE
    for (const one of order) {
      if (!one.maker || one.kind === 'foreign') {
        if (one.kind !== 'data') outside.push(one)
        continue
      }
      const own = this.own(one, key)
      if (!isHidden(key)) found = union(found, doubted(this.othersOf(one), MAYBE))
      // A base from outside that comes first may have it too.
      if (own.length > 0) return union(found, doubted(own, outside.length > 0 ? MAYBE : SURE))
    }
    return found
  }

  /** Whether the instruction is a call, or gets what is called. */
  #isCalling(): boolean {
    const { facts, called } = this.frame.routine
    return facts.code[this.register].op === 'call' || called?.has(this.register) === true
  }

  #everyMember(thing: Thing): Values {
    // Code that goes through an instance by key is after its data, unless it calls what it finds.
    if (thing.kind !== 'module' && !this.#isCalling()) return doubted(this.allOf(thing), CHOICE)
    const lineage = [...this.lineageOf(thing)].filter(({ maker }) => maker)
    return doubted(unionOf(lineage.map((one) => this.allOf(one))), CHOICE)
  }

  /** What the instances of a class hold, and the overrides below it. */
  #inFamily(any: Thing, key: Key | undefined): Values {
    if (isCrowded(any)) return UNKNOWN
    const family = this.read(any.family!)
    if (family.length <= 1 || (key === undefined && !this.#isCalling())) return NONE
    const areMany = family.filter(({ thing }) => thing.kind === 'instance').length > 1

    return unionOf(
      family.map(({ thing }) => {
        if (thing === any) return NONE
        let doubt: Doubt = CHOICE
        if (thing.kind === 'instance') doubt = areMany ? MAYBE : SURE
        // A subclass may have its override from a mixin.
        if (
          this.#isOrdered &&
          key !== undefined &&
          thing.routine &&
          this.parentsOf(thing).length > 1
        ) {
          return doubted(this.#member(thing, key, []), doubt)
        }
        const own = key === undefined ? doubted(this.allOf(thing), CHOICE) : this.own(thing, key)
        return doubted(own, doubt)
      }),
    )
  }

  #name(holder: Thing, key: Key | undefined, closure: Thing): void {
    const isData = holder.kind !== 'list' && !closure.accessor && !closure.routine!.isConstructor
    if (typeof key !== 'string' || isHidden(key) || !isData) return
    if (this.frame.routine.props?.has(this.register)) return
    if (!this.named.has(key)) this.named.set(key, new Map())
    this.named.get(key)!.set(closure, holder)
  }

  #mayHold(holder: Thing, held: Thing): void {
    const isWired = held.origin !== undefined && this.frame.isWiring
    if (holder.isCarrier || !(isWired || (held.maker && this.isCarrier(held)))) return
    holder.isCarrier = true
    holder.carrierWatchers = this.#wake(holder.carrierWatchers)
  }

  #found(slot: Slot): Values {
    if (slot.places) (this.frame.stores ??= new Set()).add(slot)
    return this.read(slot)
  }

  #watchBase(thing: Thing): void {
    if (!isShared(thing)) thing.baseWatchers = this.#watching(thing.baseWatchers)
  }

  #watching(readers: Readers): Readers {
    this.work++
    return this.#readers.add(readers, this.frame.serial, this.register)
  }

  /** They will watch again when they run. */
  #wake(readers: Readers): Readers {
    if (readers === NO_READERS) return readers
    this.#readers.forEach(readers, this.#rerun)
    this.#readers.release(readers)
    return NO_READERS
  }

  readonly #rerun = (serial: number, register: Register): void =>
    this.schedule(this.started[serial], register)

  readonly #rerunIfWiring = (serial: number, register: Register): void => {
    if (this.started[serial].isWiring) this.#rerun(serial, register)
  }
}

/** These are the same in every analysis, and never change. */
const isShared = ({ kind }: Thing): boolean => kind === 'opaque' || kind === 'data'

/**
 * A guess is kept only if it is a function, and only where any reader can be sure of the place. With
 * doubt upon doubt, everything would soon be everywhere.
 */
function storable(values: Values, isVague: boolean): Values {
  const isPart = ({ thing, doubt }: Value): boolean => {
    if (doubt === GUESS) return isVague || !thing.routine
    return !thing.isCarrier && (doubt === MAYBE || (thing.kind === 'external' && !thing.origin))
  }
  return singled(
    values.some(isPart)
      ? union(
          values.filter((one) => !isPart(one)),
          UNKNOWN,
        )
      : values,
  )
}
