import { classMember } from './members.ts'
import { orderOf, toList } from './order.ts'
import type { Program } from './program.ts'
import { externalResult, instanceOf } from './typing.ts'
import {
  join,
  optionsOf,
  UNKNOWN,
  type ClassValue,
  type FunctionValue,
  type Value,
} from './values.ts'

/** What a call gives. `self` is the instance that `Self` stands for in the callee's signature. */
export function resultOf(program: Program, callee: Value, self: Value): Value {
  switch (callee.kind) {
    case 'class':
      return constructed(program, callee)
    case 'some class':
      return instanceOf(callee.type)
    case 'function': {
      const result = returnedBy(program, callee, self)
      return callee.detail?.async ? { kind: 'awaitable', result } : result
    }
    case 'external':
      return externalResult(callee.name)
    case 'either':
      return join(callee.options.map((option) => resultOf(program, option, self)))
    default:
      return UNKNOWN
  }
}

/** `__new__` may return an instance of another class. */
function constructed(program: Program, type: ClassValue): Value {
  const maker = classMember(program, type, '__new__')
  if (maker.kind !== 'function') return type.instance

  const returned = maker.detail?.returned
  const made =
    returned === undefined
      ? returnedBy(program, maker, type.instance)
      : program.value(maker.unit, returned)
  const others = optionsOf(made).filter(
    (it) => it.kind === 'instance' && !toList(orderOf(program, type)).includes(it.type),
  )
  return join([type.instance, ...others])
}

function returnedBy(program: Program, { unit, detail }: FunctionValue, self: Value): Value {
  if (detail?.returnType !== undefined) {
    return instanceOf(program.value(unit, detail.returnType), self)
  }
  if (detail?.returned === undefined) return UNKNOWN

  const returned = program.value(unit, detail.returned)
  const isObject = ({ kind }: Value): boolean => kind === 'instance' || kind === 'record'
  return optionsOf(returned).every(isObject) ? returned : UNKNOWN
}

export function awaited(value: Value): Value {
  return join(optionsOf(value).map((it) => (it.kind === 'awaitable' ? it.result : UNKNOWN)))
}

/** The instance that a method's `Self` means when it is called on this receiver. */
export function selfOf(receiver: Value): Value {
  switch (receiver.kind) {
    case 'class':
      return receiver.instance
    case 'super':
      return receiver.type.instance
    case 'instance':
    case 'narrowed':
      return receiver
    default:
      return UNKNOWN
  }
}
