import {
  type CallClause,
  dispatchesOf,
  indexPermissions,
  indexProhibitions,
  type Model,
  type Operation,
  prohibitionsOf,
} from '@unplugin-sage/core/model'
import { type Call as CallOf, type CallOptions, drawAround } from './around.ts'
import { type Diagram, DiagramBuilder } from './diagram.ts'

type Call = CallOf<Operation>

/** The permitted calls around an operation, with the prohibitions that bind or protect it. */
export function callDiagram(model: Model, focus: Operation, options: CallOptions): Diagram {
  const { direction, limit } = options
  const builder = new DiagramBuilder<Operation>(limit)
  builder.add(focus, 'focus')

  // A crowd of prohibitions must leave room for the calls, and the reverse.
  const prohibitions = prohibitionsAround(model, focus, direction)
  const forbid = ({ caller, callee, kind }: Call): boolean => builder.connect(caller, callee, kind)
  prohibitions.slice(0, limit / 4).forEach(forbid)

  // A clause may permit only some overrides of the abstract method that it names.
  const from = (one: Operation): Iterable<Call> =>
    one.abstract && one !== focus ? [] : callsFrom(model, one)
  drawAround(builder, [focus], { from, to: (one) => callsTo(model, one) }, options)

  prohibitions.forEach(forbid)
  addProhibitionsWithin(builder)
  return builder.finish(`Calls around ${focus.id}`)
}

export function* callsFrom(model: Model, caller: Operation): Generator<Call> {
  for (const { targets } of caller.invokes) {
    yield { caller, callee: targets.declaration, kind: 'calls' }
  }
  for (const { targets } of caller.invokes) {
    for (const callee of targets.operations) {
      if (callee !== targets.declaration) yield { caller, callee, kind: 'override' }
    }
  }
  for (const callee of dispatchesOf(model, caller)) yield { caller, callee, kind: 'dispatches' }
}

function callsTo(model: Model, callee: Operation): Call[] {
  const callOf = ({ declaredBy, targets }: CallClause): Call => ({
    caller: declaredBy,
    callee,
    kind: targets.declaration === callee ? 'calls' : 'override',
  })
  const calls = indexPermissions(model).covering(callee).map(callOf)
  for (let caller = callee.overrides; caller; caller = caller.overrides) {
    if (caller.abstract) calls.push({ caller, callee, kind: 'dispatches' })
  }
  return calls
}

function prohibitionsAround(
  model: Model,
  focus: Operation,
  direction: CallOptions['direction'],
): Call[] {
  const binding = direction === 'callers' ? [] : prohibitionsOf(focus)
  const protecting = direction === 'callees' ? [] : indexProhibitions(model).covering(focus)
  const kind = 'forbids' as const
  return [
    ...binding.map(({ targets }) => ({ caller: focus, callee: targets.declaration, kind })),
    ...protecting.map(({ declaredBy }) => ({ caller: declaredBy, callee: focus, kind })),
  ]
}

function addProhibitionsWithin(builder: DiagramBuilder<Operation>): void {
  const shown = builder.units
  for (const source of shown) {
    for (const { targets } of source.forbids) {
      // One line to the named method stands for its overrides too.
      const isNamedShown = shown.includes(targets.declaration)
      const covered = isNamedShown ? [targets.declaration] : shown.filter((one) => targets.has(one))
      for (const target of covered) builder.connect(source, target, 'forbids')
    }
  }
}
