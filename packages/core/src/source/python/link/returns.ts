/** What a function returns, by its annotation or else by its body. */
import type { Program } from './program.ts'
import type { FunctionValue, Value } from './types.ts'
import { instanceOf } from './typing.ts'
import { optionsOf, UNKNOWN } from './values.ts'

export function functionResult(program: Program, callee: FunctionValue, self: Value): Value {
  const result = returnedBy(program, callee, self)
  return callee.detail?.async ? { kind: 'awaitable', result } : result
}

export function returnedBy(program: Program, { unit, detail }: FunctionValue, self: Value): Value {
  if (detail?.returnType !== undefined) {
    return instanceOf(program.value(unit, detail.returnType), self)
  }
  if (detail?.returned === undefined) return UNKNOWN

  const returned = program.value(unit, detail.returned)
  const isObject = ({ kind }: Value): boolean => kind === 'instance' || kind === 'record'
  return optionsOf(returned).every(isObject) ? returned : UNKNOWN
}
