/** Two graphs over operations: the calls that the model permits, and those that the code makes. */
import type { RelatedPlace } from '../diagnostics/index.ts'
import { notes } from '../diagnostics/messages/calls.ts'
import { type CallClause, describeStep, type Model, type Operation } from '../model/index.ts'
import { groupBy } from '../util/index.ts'
import { placeOfCall } from './flow.ts'
import type { WrittenCall } from './written-calls.ts'

export interface Hop {
  readonly caller: Operation
  readonly callee: Operation
  describe(): RelatedPlace
}

export interface OperationGraph {
  from(caller: Operation): readonly Hop[]
  to(callee: Operation): readonly Hop[]
}

export function permittedGraph({ operations }: Model): OperationGraph {
  const hop = (clause: CallClause, callee: Operation): Hop => ({
    caller: clause.declaredBy,
    callee,
    describe: () => describeStep({ clause, callee }),
  })
  const clauses = groupBy(
    operations.flatMap(({ invokes }) => invokes),
    ({ targets }) => targets,
  )
  const memberships = groupBy(
    [...clauses.keys()].flatMap((targets) => targets.list().map((member) => ({ targets, member }))),
    ({ member }) => member,
  )

  return {
    from: ({ invokes }) =>
      invokes.flatMap((clause) => clause.targets.operations.map((callee) => hop(clause, callee))),
    to: (callee) =>
      (memberships.get(callee) ?? []).flatMap(({ targets }) =>
        clauses.get(targets)!.map((clause) => hop(clause, callee)),
      ),
  }
}

export function writtenGraph(model: Model, calls: readonly WrittenCall[]): OperationGraph {
  const hops = calls.flatMap(({ caller, callee: named, call }) =>
    operationsRunBy(model, named).map((callee) => ({
      caller,
      callee,
      describe: () => ({ ...placeOfCall(call), message: notes.calls(caller.id, callee.id) }),
    })),
  )
  const byCaller = groupBy(hops, ({ caller }) => caller)
  const byCallee = groupBy(hops, ({ callee }) => callee)
  return {
    from: (caller) => byCaller.get(caller) ?? [],
    to: (callee) => byCallee.get(callee) ?? [],
  }
}

/** A call of an abstract operation runs one of its overrides. */
export function operationsRunBy(model: Model, callee: Operation): readonly Operation[] {
  if (!callee.abstract) return [callee]
  const family = model.targetsOf(callee.owner, callee.name)!.operations
  return [callee, ...family.filter((member) => member !== callee)]
}
