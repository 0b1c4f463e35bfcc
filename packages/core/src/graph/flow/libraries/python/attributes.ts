/** How Python reads and writes attributes: bound methods, descriptors and `__getattr__`. */
import { FIRST_TEXT, METACLASS, NO_SYMBOL, type SourceSymbol } from '../../../../source/index.ts'
import { cached } from '../../../../util/index.ts'
import { type Heap, HIDDEN } from '../../heap.ts'
import { type Arguments, type Code, type Flow, type Model, namesOf } from '../../library.ts'
import { CLASS } from '../../runtime.ts'
import {
  CHOICE,
  type Doubt,
  GUESS,
  type Key,
  MAYBE,
  NONE,
  PRIMITIVE,
  type Thing,
  type Unit,
  UNKNOWN,
  type Value,
  type Values,
} from '../../state.ts'
import { doubted, isFunction, union, unionOf } from '../../values.ts'
import { forwards, targetOf } from '../models.ts'

/** The functions that were set on an object under names that are not known. */
export const UNNAMED = `${HIDDEN}unnamed`

export const isClass = ({ routine }: Thing): boolean => routine?.facts.classSymbol !== undefined

export const isInstance = ({ kind }: Thing): boolean => kind === 'instance' || kind === 'any'

/** What `staticmethod` and `classmethod` return. They differ in how they are bound. */
export const staticMethod: Model = (call, flow, self) => forwards(call, flow, self)
export const classMethod: Model = (call, flow, self) => forwards(call, flow, self)

/** The natives that are bound as a function is, such as what `singledispatchmethod` returns. */
export const BINDING_MODELS = new Set<unknown>()

const boundTo = cached((_function: Thing) => new Map<Thing, Thing>())
/** For a function that was not written as a method: the names under which a class has it. */
const namesInClasses = cached((_function: Thing) => new Set<Key | undefined>())

/** The names under which some class has a setter. */
const settersOf = cached((_program: Code) => new Set<Key | undefined>())

/** Most programs define few special methods, and then no object needs a look for the others. */
export const namesIn = cached(({ units }: Code) => {
  const names = { defined: new Set<string>(), fields: new Set<string>() }
  for (const { file } of units.values()) {
    for (const { name, kind } of file.facts.symbols) {
      names.defined.add(name)
      if (kind === 'field') names.fields.add(name)
    }
  }
  return names
})

export function classOf(flow: Flow, object: Thing): Values {
  if (isClass(object)) return object.alone
  // For `any` instance, the subclasses are left to the class's own lookups.
  return flow.heap.lookup(
    object.kind === 'any' ? object.parents!.values[0].thing : object,
    CLASS,
    [],
  )
}

/** One of several candidates runs on any instance of its own class, which saves a frame for each receiver. */
function bind(flow: Flow, { thing, doubt }: Value, object: Thing): Value {
  const isVague = doubt >= CHOICE && thing.routine?.facts.takesReceiver
  const receiver = isVague ? UNKNOWN[0].thing : object
  const known = boundTo(thing)
  let bound = known.get(receiver)
  if (!bound) {
    known.set(receiver, (bound = flow.heap.create('native', '', receiver.maker ?? thing.maker)))
    bound.delegate = thing
    bound.home = receiver.alone
  }
  return bound.as(doubt)
}

function bindAll(flow: Flow, functions: Values, receivers: Values): Values {
  return receivers.flatMap(({ thing }) => functions.map((one) => bind(flow, one, thing)))
}

/** One member of a class, as `object` hands it out. */
function handOut(flow: Flow, member: Value, object: Thing, key: Key | undefined): Values {
  const { thing, doubt } = member
  const isOnInstance = isInstance(object) || object.kind === 'opaque'

  if (thing.accessor) {
    if (!isOnInstance) return [member]
    return thing.accessor === 'get'
      ? flow.run([member], { receiver: object.alone, args: [] })
      : NONE
  }
  if (thing.model === staticMethod) return doubted(targetOf(flow, thing), doubt)
  if (object.kind === 'opaque') return [member]
  if (thing.model === classMethod) {
    return bindAll(flow, doubted(targetOf(flow, thing), doubt), classOf(flow, object))
  }
  if (isFunction(member)) {
    const isMethod = thing.routine?.facts.takesReceiver || namesInClasses(thing).has(key)
    return isOnInstance && isMethod && key !== '__new__' ? [bind(flow, member, object)] : [member]
  }
  if (thing.kind !== 'instance' || !namesInClasses(thing).has(key)) return [member]

  const args = [isOnInstance ? object.alone : NONE, classOf(flow, object)]
  return runSpecial(flow, member, '__get__', { args }) ?? [member]
}

export function readMembers(
  found: Values,
  holder: Thing,
  key: Key | undefined,
  doubt: Doubt,
  flow: Flow,
): Values {
  if (holder.kind === 'list' || holder.kind === 'object') return found
  // What `super()` returns stands for its receiver.
  const object = (holder.kind === 'instance' && holder.home?.[0].thing) || holder
  const hasMembers = isInstance(object) || isClass(object) || object.kind === 'opaque'

  return flow.doubting(doubt, () => {
    let values = object.kind === 'module' ? imported(flow, found, object, key) : found
    if (holder.kind === 'any') values = implementations(values, holder)
    if (hasMembers) values = unionOf(values.map((one) => handOut(flow, one, object, key)))
    if (!object.maker || object.kind === 'foreign' || object !== holder) return values
    const args = [typeof key === 'string' ? flow.text(key) : PRIMITIVE]
    if (isInstance(object) && namesIn(flow.program).defined.has('__getattribute__')) {
      values = union(
        values,
        runSpecial(flow, object.alone[0], '__getattribute__', { args }) ?? NONE,
      )
    }
    const isFound = key !== undefined && found.some((one) => one.doubt < MAYBE)
    return isFound ? values : union(values, missing(flow, object, key, args))
  })
}

/** `import *` takes the names in `__all__`, or else those without an underscore. */
function imported(flow: Flow, found: Values, module: Thing, key: Key | undefined): Values {
  if (!module.parents || typeof key !== 'string' || flow.heap.own(module, key).length > 0) {
    return found
  }

  let values = NONE
  let isOpen = false
  const modules = new Set([module])
  for (const one of modules) {
    for (const { thing } of flow.heap.parentsOf(one)) {
      const listed = thing.maker?.routine.unit.file.facts.flow!.exported
      isOpen ||= !thing.maker
      if (!thing.maker || !(listed?.includes(key) ?? !key.startsWith('_'))) continue
      const own = flow.heap.own(thing, key)
      if (own.length === 0) modules.add(thing)
      values = union(values, own)
    }
  }
  // A library's module may have the name too, and come later.
  return isOpen ? union(doubted(values, MAYBE), UNKNOWN) : values
}

function symbolOf({ routine }: Thing): SourceSymbol | undefined {
  return routine?.unit.file.facts.symbols[routine.facts.symbol ?? NO_SYMBOL]
}

/** What may run for any instance of a class. That is never an abstract method. */
function implementations(found: Values, any: Thing): Values {
  if (!found.some(({ thing }) => thing.routine)) return found
  const concrete = found.filter(({ thing }) => {
    const symbol = isClass(thing) ? undefined : symbolOf(thing)
    return !symbol || (symbol.hasBody && !symbol.decorators?.includes('abstractmethod'))
  })
  // Any class may meet a protocol, and a mixin's missing method may be a library's.
  const isProtocol = symbolOf(any.parents!.values[0].thing)?.kind === 'interface'
  const isOpen = isProtocol || concrete.length === 0 || found.every(({ doubt }) => doubt >= CHOICE)
  return isOpen ? union(doubted(concrete, MAYBE), UNKNOWN) : concrete
}

function missing(flow: Flow, object: Thing, key: Key | undefined, args: Values[]): Values {
  const { heap, program } = flow
  const inMetaclass = isClass(object) ? heap.lookup(object, METACLASS, []) : NONE
  const found = unionOf(inMetaclass.map(({ thing }) => heap.lookup(thing, key, [])))
  if (found.length > 0) return key === undefined ? NONE : boundToClass(flow, found, object)
  const unnamed = doubted(heap.lookup(object, UNNAMED, []), MAYBE)
  if (unnamed.length > 0) {
    return union(UNKNOWN, unionOf(unnamed.map((one) => handOut(flow, one, object, UNNAMED))))
  }
  if (object.kind !== 'any' && flow.isStarved()) return NONE

  // What its classes state of the field, or give to any of their instances.
  const anys =
    isInstance(object) && key !== undefined
      ? heap.orderOf(object).flatMap(({ any }) => any ?? [])
      : []
  const general = unionOf(anys.map((any) => heap.own(any, key!)))
  if (general.length > 0) {
    return union(
      general.filter(({ thing }) => thing.kind === 'any'),
      doubted(
        general.filter(({ thing }) => thing.kind !== 'any'),
        MAYBE,
      ),
    )
  }
  if (flow.isStarved()) return NONE

  // A field that only ever holds `None` is there, although the flow has no value for it.
  const mayBeThere = typeof key !== 'string' || namesIn(program).fields.has(key)
  const [asked] = mayBeThere ? doubted(object.alone, MAYBE) : object.alone
  if (object.kind !== 'module') return runSpecial(flow, asked, '__getattr__', { args }) ?? UNKNOWN

  const fallback = doubted(heap.own(object, '__getattr__'), asked.doubt)
  return fallback.length > 0 ? flow.run(fallback, { args }) : UNKNOWN
}

function boundToClass(flow: Flow, members: Values, type: Thing): Values {
  return unionOf(
    members.map((one) => {
      if (one.thing.accessor === 'get') return flow.run([one], { receiver: type.alone, args: [] })
      return isFunction(one) && !one.thing.accessor ? [bind(flow, one, type)] : [one]
    }),
  )
}

/** Most classes have these, and they seldom do more than look at fields. */
const COMMON_SPECIALS =
  /^__(?:init|new|post_init|repr|str|eq|ne|hash|class_getitem|init_subclass)__$/

const classesWithSpecials = cached(({ file }: Unit) => {
  const isSpecial = ({ kind, name }: SourceSymbol): boolean =>
    kind === 'method' && /^__\w+__$/.test(name) && !COMMON_SPECIALS.test(name)
  return new Set(file.facts.symbols.filter(isSpecial).map(({ parent }) => parent))
})

export function hasSpecials(thing: Thing, heap: Heap): boolean {
  if (thing.kind !== 'instance') return false
  return heap
    .orderOf(thing)
    .some(({ routine }) => routine && classesWithSpecials(routine.unit).has(routine.facts.symbol!))
}

/** Python looks for a special method in the object's class, which for a class is its metaclass. */
export function findSpecial(flow: Flow, object: Thing, name: string): Values {
  const { heap } = flow
  if (!namesIn(flow.program).defined.has(name)) return NONE
  if (isClass(object)) {
    const metaclasses = heap.lookup(object, METACLASS, [])
    const found = unionOf(metaclasses.map(({ thing }) => heap.lookup(thing, name, [])))
    return boundToClass(flow, found.filter(isFunction), object)
  }
  if (!isInstance(object)) return NONE
  const found = heap.lookup(object, name, []).filter(isFunction)
  // What was stored under an unknown name is no method.
  const methods = found.filter(
    ({ thing }) => thing.routine?.facts.takesReceiver || namesInClasses(thing).has(name),
  )
  return unionOf(methods.map((one) => handOut(flow, one, object, name)))
}

/** Gives nothing if the object has no such method. */
export function runSpecial(
  flow: Flow,
  { thing, doubt }: Value,
  name: string,
  call: Arguments,
): Values | undefined {
  if (doubt === GUESS) return undefined
  const methods = findSpecial(flow, thing, name)
  return methods.length > 0 ? flow.run(methods, call, { doubt }) : undefined
}

/** Says whether a descriptor takes the value in place of the object. */
export function interceptStore(
  object: Value,
  key: Key | undefined,
  values: Values,
  flow: Flow,
): boolean {
  const { heap, program } = flow
  if (isClass(object.thing)) {
    for (const { thing } of values) {
      const isDescriptor = thing.kind === 'instance' && namesIn(program).defined.has('__get__')
      const binds = thing.routine ? !isClass(thing) : BINDING_MODELS.has(thing.model)
      if (thing.accessor === 'set') settersOf(program).add(key)
      if (isDescriptor || binds) namesInClasses(thing).add(key).add(undefined)
    }
  }
  if (!isInstance(object.thing) || isClass(flow.frame.closure ?? object.thing)) return false

  const name = typeof key === 'string' ? flow.text(key) : PRIMITIVE
  runSpecial(flow, object, '__setattr__', { args: [name, values] })

  const { defined } = namesIn(program)
  if (key === undefined || (!defined.has('__set__') && !settersOf(program).has(key))) return false
  const members = unionOf(
    classOf(flow, object.thing).map(({ thing }) => heap.lookup(thing, key, [])),
  )
  let isTaken = false
  for (const member of doubted(members, object.doubt)) {
    const { kind, accessor } = member.thing
    if (kind !== 'instance' && (accessor !== 'set' || program.accessors.has(key as string))) {
      continue
    }
    const result = accessor
      ? flow.run([member], { receiver: object.thing.alone, args: [values] })
      : runSpecial(flow, member, '__set__', { args: [object.thing.alone, values] })
    isTaken ||= result !== undefined && accessor !== undefined
  }
  return isTaken
}

/** The names of the methods that the project calls, other than through `super()`. */
const calledNames = cached(({ units }: Code) => {
  const names = new Set<string>()
  for (const { file } of units.values()) {
    const { functions, texts } = file.facts.flow!
    for (const { code } of functions) {
      for (const one of code) {
        if (one.op !== 'call' || one.key === undefined) continue
        const object = code[one.callee]
        const maker = object?.op === 'call' ? code[object.callee] : undefined
        if (maker?.op !== 'external' || maker.name !== 'builtins.super') {
          names.add(texts[FIRST_TEXT - one.key])
        }
      }
    }
  }
  return names
})

/** Libraries ask these of whatever they are given, be it a file, a mapping or a task. */
const DUCK_METHODS = namesOf(`
  read readline readinto write writelines flush close seek get keys items values run send
  __call__ __iter__ __next__ __getitem__ __setitem__ __enter__ __exit__ __fspath__
`)

export function hooksOf(instance: Thing, { heap, program }: Flow): Values {
  const called = calledNames(program)
  const isHook = (key: Key): boolean =>
    typeof key === 'string' && (DUCK_METHODS.has(key) || !(key.startsWith('_') || called.has(key)))
  const keys = new Set(heap.orderOf(instance).flatMap((one) => (one.maker ? heap.keysOf(one) : [])))
  return unionOf([...keys].filter(isHook).map((key) => heap.lookup(instance, key, [])))
}

/** A library's base class may call the methods that nothing in the project calls: they are its hooks. */
export function runHooks(holder: Thing, flow: Flow): void {
  const { heap, frame, program } = flow
  const object = holder.home?.[0].thing ?? holder
  if (!isInstance(object)) return

  const called = calledNames(program)
  for (const type of heap.lineageOf(object)) {
    if (!isClass(type)) continue
    for (const key of heap.keysOf(type)) {
      if (typeof key !== 'string' || key.startsWith('__') || called.has(key)) continue
      const hooks = heap
        .own(type, key)
        .filter(({ thing }) => thing.routine && !isClass(thing) && thing.routine !== frame.routine)
      flow.run(hooks, { receiver: object.alone, args: [], rest: UNKNOWN }, { doubt: GUESS })
    }
  }
}
