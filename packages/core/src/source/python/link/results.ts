import { classMember } from './members.ts'
import { mroOf, toList } from './mro.ts'
import type { Program } from './program.ts'
import { functionResult, returnedBy } from './returns.ts'
import type { ClassValue, Value } from './types.ts'
import { externalResult, instanceOf } from './typing.ts'
import { join, optionsOf, UNKNOWN } from './values.ts'

/** What a call gives. `self` is the instance that `Self` stands for in the callee's signature. */
export function resultOf(program: Program, callee: Value, self: Value): Value {
  switch (callee.kind) {
    case 'class':
      return constructed(program, callee)
    case 'some class':
      return instanceOf(callee.type)
    case 'function':
      return functionResult(program, callee, self)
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
    (it) => it.kind === 'instance' && !toList(mroOf(program, type)).includes(it.type),
  )
  return join([type.instance, ...others])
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
