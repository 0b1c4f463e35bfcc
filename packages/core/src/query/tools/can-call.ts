import { permittedAndWrittenHops } from '../../check/index.ts'
import { type Definition, definitionAt } from '../../graph/index.ts'
import {
  Breaches,
  clausesFor,
  type Operation,
  permitOf,
  placeOfClause,
  suggestInvokes,
} from '../../model/index.ts'
import { judgeNewCall } from '../boundaries/judge.ts'
import { type QueryContext, requireModel } from '../context.ts'
import { findOneOperation } from '../lookup/operations.ts'
import { type BreachInfo, breachLines, describeBreach } from './breaches.ts'
import { indent, placeOf } from './format.ts'
import {
  describeRestriction,
  operationParameter,
  type Place,
  placeOfOperation,
  type Restriction,
  shownPlace,
} from './model-tool.ts'
import { defineTool } from './tool.ts'

interface Permission {
  caller: string
  callee: string
  /** `self` permits the call on the caller's own receiver only. `unknown`: a boundary may forbid it. */
  verdict: 'yes' | 'self' | 'undeclared' | 'forbidden' | 'abstract' | 'unknown'
  /** The clauses that permit it. An abstract operation needs none to reach its overrides. */
  permittedBy: Place[]
  /** What to write, and in which envelope. */
  add?: Place & { clause: string; depends?: string }
  prohibition?: Restriction
  /** The boundaries that the call would break, or with the severity `gap`, might. */
  breaches?: BreachInfo[]
}

export const canCallTool = defineTool({
  name: 'can_call',
  summary:
    'Whether one operation may call another; if not, the clause to add or the prohibition in the way.',
  details:
    'It judges a direct call by the envelopes, the boundaries and the calls that the code makes, and needs a valid model. It cannot judge unanchored code: ask for the operation that calls it, or ask `can_use`.',
  parameters: { caller: operationParameter, callee: operationParameter },
  answer: (context, { caller, callee }) =>
    judgeCall(context, findOneOperation(context, caller), findOneOperation(context, callee)),
  render: permissionLines,
})

function judgeCall(context: QueryContext, caller: Operation, callee: Operation): Permission {
  const permission = judgeByEnvelopes(context, caller, callee)
  const breaches = permission.verdict === 'abstract' ? [] : findBreaches(context, caller, callee)
  if (breaches.length === 0) return permission
  return breaches.some(({ severity }) => severity !== 'gap')
    ? { ...permission, verdict: 'forbidden', add: undefined, breaches }
    : {
        ...permission,
        verdict: permission.verdict === 'yes' ? 'unknown' : permission.verdict,
        breaches,
      }
}

function findBreaches(context: QueryContext, caller: Operation, callee: Operation): BreachInfo[] {
  const { boundaries, code } = requireModel(context)
  if (!boundaries || !code) return []

  const [callers, callees] = [caller, callee].map((operation): Definition[] =>
    code.correspondence
      .anchorsOf(operation)
      .flatMap((anchor) => (anchor.symbol ? definitionAt(context.graph, anchor) : [])),
  )
  return callers
    .flatMap((from) => callees.flatMap((to) => judgeNewCall(context, from, to)))
    .filter(({ boundary }) => boundary !== undefined)
    .map((diagnostic) => describeBreach(context, diagnostic))
}

function judgeByEnvelopes(context: QueryContext, caller: Operation, callee: Operation): Permission {
  const { model, code } = requireModel(context)
  const permit = permitOf(model, caller, callee)
  const permittedBy = clausesFor(caller, callee).map((clause) =>
    shownPlace(context, placeOfClause(clause)),
  )
  const call = { caller: caller.id, callee: callee.id, permittedBy }
  if (permit === 'any') return { ...call, verdict: 'yes' }
  if (caller.abstract) return { ...call, verdict: 'abstract' }

  const { clause, depends, targets } = suggestInvokes(model, caller, callee)
  const hops = permittedAndWrittenHops(model, code?.written.calls ?? [])
  const breach = new Breaches(model, hops).find(caller, targets)
  if (breach) {
    const prohibition = describeRestriction(context, breach.prohibition, [...breach.path])
    return { ...call, verdict: permit === 'self' ? 'self' : 'forbidden', prohibition }
  }
  const add = { clause, depends, ...placeOfOperation(context, caller) }
  return { ...call, verdict: permit === 'self' ? 'self' : 'undeclared', add }
}

function permissionLines({
  caller,
  callee,
  verdict,
  permittedBy,
  add,
  prohibition,
  breaches = [],
}: Permission): string[] {
  const where = permittedBy.map(placeOf).join(', ')
  const headings = {
    yes: `Yes: ${caller} may call ${callee} (${where || 'it dispatches to it'}).`,
    self: `Only on its own receiver: ${caller} may call ${callee} through \`self\` (${where}). For any other receiver:`,
    undeclared: `Not yet: ${caller} does not declare a call of ${callee}, and no prohibition is in the way.`,
    forbidden: `No: ${caller} may not call ${callee}, and no clause can permit it.`,
    unknown: `Unknown: the envelope of ${caller} permits a call of ${callee}, but a boundary may not.`,
    abstract: `No: ${caller} is abstract, and only dispatches to its overrides. Ask for one of those.`,
  }
  const lines = [headings[verdict]]
  if (add) lines.push(`  add to its envelope (${placeOf(add)}): ${add.clause}`)
  if (add?.depends) lines.push(`  add to its crate's manifest: ${add.depends}`)
  if (prohibition) {
    const { declaredBy, path } = prohibition
    lines.push(
      `  ${declaredBy} forbids ${path.at(-1)} (${placeOf(prohibition)})`,
      `  path: ${path.join(' → ')}`,
    )
  }
  return [...lines, ...indent(breaches.flatMap(breachLines))]
}
