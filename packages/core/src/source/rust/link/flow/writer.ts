/** The state of writing one file's flow: its functions, and what each step has become. */
import { cached, groupBy } from '../../../../util/index.ts'
import {
  type FlowFunction,
  HIDDEN,
  type Instruction,
  NOTHING,
  OPAQUE,
  type Range,
  type Register,
} from '../../../flow.ts'
import { FlowBuilder } from '../../../shared/flow-builder.ts'
import { type At, NO_STEP, type StepIndex } from '../../detail.ts'
import {
  type Definition,
  refOf,
  type Scope,
  type Type,
  type Unit,
  UNKNOWN,
} from '../definitions.ts'
import type { Program } from '../program.ts'
import { POINTERS } from '../std.ts'
import { isStd, withoutReferences } from '../type.ts'
import type { Values } from '../values.ts'

/**
 * A reference, a box, an `Option` and a `Result` are what they hold, and an iterator is any of its
 * items. Containers and cells are objects, since they may be shared.
 */
export interface Value {
  register: Register
  /** The function whose register it is. */
  owner: number
  /** Where an assignment to it goes. */
  place?: { object: Value; key: Value } | 'variable'
  /** Of a tuple that is taken apart where it is made, which keeps its parts those of a loop. */
  parts?: Value[]
  /** It can only be a key. */
  isText?: true
}

export const ANYTHING: Value = { register: OPAQUE, owner: 0 }
export const EMPTY: Value = { register: NOTHING, owner: 0 }

/** A function of unknown arity may be called with up to this many arguments. */
const ARITIES = [0, 1, 2, 3]

export const isFollowed = ({ register, isText }: Value): boolean => register >= 0 && !isText

export const rangeOf = ([, , column, endColumn, at]: At): Range => ({
  at,
  end: at + endColumn - column,
})

const valuesByName = cached((definitions: readonly Definition[]) =>
  groupBy(
    definitions.filter(({ item }) => item.kind === 'value'),
    ({ item }) => item.name,
  ),
)

export class Writer {
  readonly program: Program
  readonly unit: Unit
  readonly values: Values
  readonly builder = new FlowBuilder(0)
  readonly written: (Value | undefined)[] = []
  /** Of the step that is being written. */
  range: Range = { at: 0, end: 0 }
  scope: Scope

  constructor(program: Program, unit: Unit, values: Values) {
    this.program = program
    this.unit = unit
    this.values = values
    this.scope = unit.scopes[0]
  }

  valueOf(index: StepIndex = NO_STEP): Value {
    return this.written[index] ?? ANYTHING
  }

  /** The same, where it becomes a trait object or a generic value, and so must say what it is. */
  coerced(index: StepIndex = NO_STEP, isGeneric = false): Value {
    const value = this.valueOf(index)
    const type = this.values.type(index)
    // A value of the type itself is no trait object yet, and mostly stays none.
    const definition = isGeneric || type.kind !== 'named' ? definitionIn(type) : undefined
    const { carriers } = this.program
    if (!definition || !carriers.hasMethods(definition)) return value
    return carriers.isHolder(definition) ? this.typed(value, definition) : this.instance(definition)
  }

  emit(instruction: Instruction): Value {
    return { register: this.builder.emit(instruction), owner: this.builder.current }
  }

  /** Adds a function, which instructions go to from now on. */
  begin(head: Omit<FlowFunction, 'code'>): void {
    this.builder.current = this.builder.functions.push({ ...head, code: [] }) - 1
  }

  register({ register, owner }: Value): Register {
    const up = register < 0 ? 0 : this.#distanceTo(owner)
    if (up === undefined) return OPAQUE
    return up === 0 ? register : this.builder.emit({ op: 'read', up, register })
  }

  text(text: string): Value {
    return { register: this.builder.text(text), owner: 0, isText: true }
  }

  hiddenKey(name: string): Value {
    return this.text(HIDDEN + name)
  }

  either(values: readonly Value[]): Value {
    const some = values.filter(({ register }) => register !== NOTHING)
    if (some.length <= 1) return some[0] ? { ...some[0], place: undefined } : EMPTY
    if (!some.some(isFollowed)) return ANYTHING
    return this.emit({ op: 'either', values: [...new Set(some.map((one) => this.register(one)))] })
  }

  variable(first: Value): Value {
    return { ...this.emit({ op: 'either', values: [this.register(first)] }), place: 'variable' }
  }

  /** One of the items of a loop. */
  oneOf(items: Value): Value {
    if (!isFollowed(items)) return items
    const variable = this.variable(EMPTY)
    this.assign(variable, items, UNKNOWN)
    return { ...variable, place: undefined }
  }

  get(object: Value, key: Value): Value {
    const member = this.emit({
      op: 'get',
      object: this.register(object),
      key: this.register(key),
      ...this.range,
    })
    return { ...member, place: { object, key } }
  }

  set(object: Value, key: Value, value: Value): void {
    if (value.register === NOTHING) return
    const [target, name, given] = [object, key, value].map((one) => this.register(one))
    this.emit({ op: 'set', object: target, key: name, value: given, ...this.range })
  }

  each(object: Value): Value {
    return isFollowed(object)
      ? this.emit({ op: 'each', object: this.register(object), ...this.range })
      : ANYTHING
  }

  list(elements: readonly Value[]): Value {
    return this.emit({
      op: 'object',
      values: elements.map((one) => this.register(one)),
      ...this.range,
    })
  }

  tuple(parts: Value[]): Value {
    return parts.some(isFollowed) ? { ...this.list(parts), parts } : ANYTHING
  }

  part(tuple: Value, name: string): Value {
    return (
      tuple.parts?.[Number(name)] ??
      (isFollowed(tuple) ? this.get(tuple, this.text(name)) : ANYTHING)
    )
  }

  assign(target: Value, value: Value, type: Type): void {
    const { place, register, owner } = target
    const up = place === 'variable' ? this.#distanceTo(owner) : undefined
    if (up !== undefined) this.emit({ op: 'write', up, register, value: this.register(value) })
    else if (typeof place === 'object') this.set(place.object, place.key, value)
    else this.lose(value, type)
  }

  /**
   * Stores a function where only a guess finds it. Every call of a value that may be any function
   * makes that guess. Given an `object`, it is lost only if that is not followed.
   */
  lose(value: Value, type: Type, object = ANYTHING): void {
    if (!isFollowed(value)) return
    const arity = this.program.carriers.arityIn(type, this.scope)
    const isOpen = withoutReferences(type) === UNKNOWN || type.kind === 'parameter'
    const possible = isOpen ? ARITIES : []
    for (const count of arity === undefined ? possible : [arity]) {
      this.set(object, this.#lostKey(count), value)
    }
  }

  orLost(value: Value, arity: number): Value {
    const fallback = this.get(ANYTHING, this.#lostKey(arity)).register
    return this.emit({ op: 'default', value: this.register(value), fallback })
  }

  symbol(definition: Definition): Value {
    return this.emit({ op: 'linked', at: this.range.at, target: refOf(definition) })
  }

  /** A constant or a static is a member of its file. */
  static({ item, scope }: Definition): Value {
    const rivals = valuesByName(scope.unit.definitions).get(item.name)!
    const key = `${item.name} ${rivals.findIndex((one) => one.item === item)}`
    return this.get(this.emit({ op: 'module', file: scope.unit.file }), this.text(key.slice(-64)))
  }

  instance(definition: Definition): Value {
    return this.emit({ op: 'instance', type: this.symbol(definition).register })
  }

  typed(value: Value, definition: Definition): Value {
    const type = this.symbol(definition).register
    return this.emit({ op: 'typed', value: this.register(value), type })
  }

  #lostKey(arity: number): Value {
    return this.hiddenKey(`a function of ${arity}`)
  }

  #distanceTo(outer: number): number | undefined {
    const { functions, current } = this.builder
    let up = 0
    for (let at = current; at !== outer; at = functions[at].parent, up++) {
      if (at === 0) return undefined
    }
    return up
  }
}

/** The struct or enum that a value is, or points to. */
export function definitionIn(outer: Type): Definition | undefined {
  let type = withoutReferences(outer)
  while (
    type.kind === 'foreign' &&
    type.args[0] &&
    (POINTERS.has(type.name) || isStd(type, 'Option'))
  ) {
    type = withoutReferences(type.args[0])
  }
  return type.kind === 'named' ? type.definition : undefined
}
