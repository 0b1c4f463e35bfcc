/** What Python's models have in common. */
import type { Arguments, Call, Flow, Model } from '../../library.ts'
import { NONE, UNKNOWN, type Value, type Values } from '../../state.ts'
import { union } from '../../values.ts'
import { argument } from '../models.ts'

export const NO_ARGUMENTS: Arguments = { args: [] }

/** An argument by its name, or else by its position. */
export const keyword = (call: Call, name: string, position?: number): Values =>
  call.keywords?.get(name) ?? (position === undefined ? NONE : argument(call, position))

/** A method of some receivers. Any other has a method of its own by that name. */
export const only =
  (isMeant: (receiver: Value, flow: Flow) => boolean, model: Model): Model =>
  (call, flow, self) =>
    call.receiver!.every((one) => isMeant(one, flow))
      ? model(call, flow, self)
      : flow.unmodelled(call, self)

/** Runs a callback that is known to be called, so that a class is constructed for certain. */
export function apply(flow: Flow, functions: Values, call: Arguments): Values {
  const isPlain = ({ thing }: Value): boolean =>
    thing.kind === 'function' ? thing.routine!.facts.classSymbol === undefined : !!thing.delegate
  const plain = functions.filter(isPlain)
  const others = functions.filter((one) => !isPlain(one))
  return union(
    flow.run(plain, { rest: UNKNOWN, ...call }, { isHanded: true }),
    flow.run(others, call),
  )
}
