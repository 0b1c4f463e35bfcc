/**
 * Where the flow has lost sight of an object, a call of its member may run any function that some
 * object has been given under that name.
 */
import type { CallInstruction, Instruction, Register } from '../../source/index.ts'
import { ancestorsOf, childrenOf, type Definition } from '../definitions.ts'
import type { Routine, Thing } from './state.ts'

/** Variables may be defined by one another. */
const MOST_STEPS = 16

/** The name of the member that a call runs, unless the linker or a caller answers for it. */
export function openMemberOf(call: CallInstruction, routine: Routine): string | undefined {
  const { unit } = routine
  const link = call.site === undefined ? undefined : unit.file.links.calls[call.site]
  if (call.kind === 'implicit' || link?.status === 'external' || link?.origin) return undefined
  if (link?.status === 'resolved' && !link.declaration) return undefined

  const [owner, source] = call.key === undefined ? sourceOf(routine, call.callee) : [routine, call]
  if (source?.op !== 'get' && source !== call) return undefined
  const { key } = source as CallInstruction
  const [holder, object] = sourceOf(owner, source.op === 'get' ? source.object : call.callee)

  // Whoever passes an object of callbacks, or props, is charged with them.
  const isHanded = object?.op === 'parameter' && holder.facts.symbol !== undefined
  const isProp = object?.op === 'get' && unit.textOf(object.key) === 'props'
  return isHanded || isProp ? undefined : unit.textOf(key)
}

/** Whether the object can have all that the member's type requires. */
export function mayImplement({ members, others, parents }: Thing, member: Definition): boolean {
  const [type] = ancestorsOf(member)
  if (!type || others || parents) return true
  return childrenOf(type).every(
    ({ symbol }) => symbol.optional || members!.get(symbol.name)?.isEmpty === false,
  )
}

/** The instruction that gives a register its value, past variables, types and defaults. */
function sourceOf(start: Routine, first: Register): [Routine, Instruction | undefined] {
  let routine = start
  let one = routine.facts.code[first] as Instruction | undefined
  for (let steps = 0; one && steps < MOST_STEPS; steps++) {
    if (one.op === 'read') routine = routine.outer(one.up)
    const next = aliasIn(one)
    if (next === undefined) break
    one = routine.facts.code[next]
  }
  return [routine, one]
}

function aliasIn(one: Instruction): Register | undefined {
  if (one.op === 'read') return one.register
  if (one.op === 'typed' || one.op === 'default') return one.value
  return one.op === 'either' ? one.values[0] : undefined
}
