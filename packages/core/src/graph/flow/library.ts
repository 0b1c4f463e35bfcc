/** What code outside the project does with functions. Each language has a table of models. */
import type {
  CallInstruction,
  FlowFacts,
  IndexedFile,
  LanguageName,
  Timing,
} from '../../source/index.ts'
import type { Heap } from './heap.ts'
import type { Doubt, Frame, Key, Kind, Place, Thing, Unit, Value, Values } from './state.ts'

export interface Arguments {
  readonly args: readonly Values[]
  /** What any further argument may be. */
  readonly rest?: Values
  readonly keywords?: ReadonlyMap<string, Values>
}

export interface Call extends Arguments {
  /** Absent unless it is a call of a member. */
  readonly receiver?: Values
  readonly kind?: CallInstruction['kind']
}

/** Returns the call's result. `self` is what is called, or the receiver of a method. */
export type Model = (call: Call, flow: Flow, self: Thing) => Values

export interface RunOptions {
  /** Absent if it runs at once. */
  readonly timing?: Timing
  readonly doubt?: Doubt
  /** The project's own call is not its cause, so it is only handed on. */
  readonly isHanded?: boolean
}

/** What a model can see of the whole program. */
export interface Code {
  readonly units: ReadonlyMap<string, Unit>
  /** The names of all getters and setters. */
  readonly accessors: ReadonlySet<string>
}

/** What a model can do. It runs again whenever anything that it has read changes. */
export interface Flow {
  readonly heap: Heap
  readonly library: Library
  readonly program: Code
  readonly frame: Frame
  /** The doubt over the native that is running. */
  readonly doubt: Doubt
  /** How the native that is running was handed on, if it was. */
  readonly handing: RunOptions | undefined
  /** The call that is running. */
  readonly place: Place
  text(text: string): Values
  external(name: string): Thing
  /** An object that all calls share, such as a framework's registry. */
  shared(name: string): Thing
  /** An object of this call's own. A model that makes several numbers them, from 0 to 3. */
  make(kind: Kind, part?: number, of?: Thing): Thing
  instanceOf(type: Thing, part: number): Thing
  /** A function of this call's own, or one for each `of`. */
  native(model: Model, part?: number, of?: Thing): Thing
  /** Any key but a constant may be any member. These run accessors. */
  get(objects: Values, keys: Values | string): Values
  set(objects: Values, keys: Values | string, values: Values): void
  copy(objects: Values, from: Values): void
  each(objects: Values): Values
  /** The elements of lists, as arguments. */
  spread(lists: Values): Arguments
  /** Calls the project's functions and the natives among them. */
  run(functions: Values, call: Call, options?: RunOptions): Values
  /** Calls a member of those objects that have it. */
  runMember(objects: Values, name: string, call: Arguments, options?: RunOptions): Values
  /** Goes on with the generators among these, unless this code has started them. */
  resume(generators: Values): void
  /** All that `work` runs is in this much doubt, and if `how` hands it on, has that timing. */
  doubting(doubt: Doubt, work: () => Values | void, how?: RunOptions): Values
  /** Whether to wait for a value that is missing. */
  isStarved(): boolean
  /** Any instance of these classes. */
  instances(classes: Values): Values
  /** What a call from outside does where no model says more. */
  unmodelled(call: Call, self: Thing): Values
}

/**
 * For a language whose objects are not JavaScript's. A class holds its methods itself, and searches
 * its bases in order. A function has a receiver only once it is bound, and that is its first argument.
 */
export interface ObjectModel {
  /** `object.name`, as it is written. */
  get(objects: Values, name: string, flow: Flow): Values
  /** What an object hands out for the members that it has, or for one that it lacks. */
  read(found: Values, object: Thing, key: Key | undefined, doubt: Doubt, flow: Flow): Values
  /** Sees each store, and says whether other code takes the values in place of the object. */
  intercept(object: Value, key: Key | undefined, values: Values, flow: Flow): boolean
  /** The same values, or fewer that stand for them. */
  thin(values: Values, flow: Flow): Values
  /** False for a collection, whose items are no methods. */
  hasMembers(thing: Thing): boolean
  /** Whether it is an instance that an operator or a statement may run a method of. */
  hasSpecials(thing: Thing, heap: Heap): boolean
  /** An `implicit` call. */
  operate(name: string, objects: Values, call: Call, flow: Flow): Values
  /** The `implicit` calls that may run a method of this name. */
  callsOf(method: string): readonly string[]
  /** All that a call of a class does but to run its initializer. Returns any other results. */
  construct(type: Thing, instance: Thing, call: Call, flow: Flow): Values
  readonly initializerKey: string
  /** The methods that a library may call of an instance that it is given. */
  hooksOf(instance: Thing, flow: Flow): Values
  /** A call of a method that the object inherits from outside the project. */
  callInherited(object: Thing, flow: Flow): void
  /** A call of an object that has no member under the `callKey`. */
  callObject(object: Thing, call: Call, flow: Flow): Values
}

export interface Library {
  readonly language: LanguageName
  readonly objects?: ObjectModel
  /** By the name of what is external: `Object.assign`, `react.useRef`. */
  readonly functions: ReadonlyMap<string, Model>
  /** By name, for a receiver that the project gives no such member. */
  readonly methods: ReadonlyMap<string, Model>
  /** The same, for the `implicit` calls. Only the project's objects get here. */
  readonly implicit?: ReadonlyMap<string, Model>
  /** By a key that marks an object literal as one that a framework reads. */
  readonly literals?: ReadonlyMap<string, (object: Thing, flow: Flow) => void>
  /** The flow of each file, where a framework adds to code that shows no sign of it. */
  extendedFlows?(files: readonly IndexedFile[]): ReadonlyMap<IndexedFile, FlowFacts> | undefined
  /** The elements of one of the project's objects. */
  iterate?(object: Values, flow: Flow): Values
  /** Calls one of the project's classes as a component in markup. */
  renderClass?(type: Values, flow: Flow): void
  /** What a parameter with this stated type holds, if a framework fills it. */
  inject?(type: Thing, flow: Flow, doubt: Doubt): Values
  /** The exports that a library runs of a module that it is given. */
  readonly moduleEntries?: readonly string[]
  /** The members that make an instance callable, give its class, and give a function's name. */
  readonly callKey?: string
  readonly classKey?: string
  readonly nameKey?: string
  /** The names of the methods of the language's own collections. */
  readonly commonNames?: ReadonlySet<string>
  /** The methods of a function that call it. */
  readonly invokers?: ReadonlySet<string>
  /** The name of the object that has the methods of a list. */
  readonly listMethods?: string
  /** The names of the object whose members are the globals. */
  readonly globalObjects?: readonly string[]
  /** Names of methods: whose first argument is a key, which store in their receiver, or in their first argument. */
  readonly takeKeys: ReadonlySet<string>
  readonly fillReceiver: ReadonlySet<string>
  readonly fillArgument: ReadonlySet<string>
  /** What a global function does with each of its arguments, where it does not just keep them. */
  readonly argumentUses?: ReadonlyMap<string, readonly number[]>
}

/** Each key is one or more names. */
export function tableOf(models: Record<string, Model>, prefix = ''): [string, Model][] {
  return Object.entries(models).flatMap(([names, model]) =>
    [...namesOf(names)].map((name): [string, Model] => [prefix + name, model]),
  )
}

export const namesOf = (names: string): Set<string> => new Set(names.trim().split(/\s+/))
