import {
  type CallClause,
  type Contract,
  contractOf,
  type Model,
  type Operation,
  permittedCallers,
  prohibitionsOf,
} from '../../model/index.ts'
import { trailOf, type Visit } from '../../util/index.ts'
import { type QueryContext, requireModel } from '../context.ts'
import { MOST_CANDIDATES } from '../describe.ts'
import { cap, type Capped } from '../lists.ts'
import { findOperations } from '../lookup/operations.ts'
import { idList, indent, leftOut, listed, paragraphs, placeOf } from './format.ts'
import {
  describeRestriction,
  operationParameter,
  type Place,
  placeOfOperation,
  type Restriction,
} from './model-tool.ts'
import { defineTool, limit } from './tool.ts'

interface ContractInfo extends Contract, Place {
  anchors: Place[]
  callersForbid: Capped<Restriction>
}

export const contractTool = defineTool({
  name: 'get_contract',
  summary: "An operation's prose, what it may call, and what it and its callers forbid.",
  details:
    'Read it before changing an anchored function. It tells what the model permits, not what the code does, and needs a valid model.',
  parameters: { operation: operationParameter, limit },
  answer: (context, args) => ({
    matches: cap(findOperations(context, args.operation), MOST_CANDIDATES, (operation) =>
      describeContract(context, operation, args.limit),
    ),
  }),
  render: ({ matches }) => paragraphs([...matches.items.map(contractLines), leftOut(matches)]),
})

function describeContract(
  context: QueryContext,
  operation: Operation,
  limit: number,
): ContractInfo {
  const { model, code } = requireModel(context)
  const anchors = code?.correspondence.anchorsOf(operation) ?? []
  return {
    ...contractOf(model, operation),
    ...placeOfOperation(context, operation),
    anchors: anchors.map(({ file, symbol, annotation }) => ({
      file: context.showPath(file),
      line: (symbol ?? annotation).line,
    })),
    callersForbid: restrictionsOn(context, model, operation, limit),
  }
}

function restrictionsOn(
  context: QueryContext,
  model: Model,
  operation: Operation,
  limit: number,
): Capped<Restriction> {
  const own = new Set(prohibitionsOf(operation))
  const nearestBound = new Map<CallClause, Visit<Operation>>()
  for (const visit of permittedCallers(model, operation)) {
    for (const clause of prohibitionsOf(visit.node)) {
      if (!own.has(clause) && !nearestBound.has(clause)) nearestBound.set(clause, visit)
    }
  }

  return cap([...nearestBound], limit, ([clause, visit]) => {
    const path = trailOf(visit).map(({ id }) => id)
    return describeRestriction(context, clause, path.reverse())
  })
}

function contractLines(contract: ContractInfo): string[] {
  const { id, kind, result, prose, anchors, reads, creates, dispatches } = contract
  const created = creates.map(({ binding, context }) => `${binding}: ${context}`)

  return [
    `${contract.abstract ? 'abstract ' : ''}${kind} ${id} -> ${result}  ${placeOf(contract)}`,
    ...indent([
      ...(prose ? prose.split('\n') : []),
      `source: ${anchors.map(placeOf).join(', ') || 'not anchored'}`,
      ...(reads.length > 0 ? [`reads: ${reads.join(', ')}`] : []),
      ...labelled('creates', created),
      ...labelled('dispatches to', dispatches),
      ...callLines(contract),
      ...prohibitionLines(contract),
    ]),
  ]
}

function callLines({ invokes, abstract }: Contract): string[] {
  if (invokes.length === 0 && !abstract) return ['may call: no operation']
  const calls = invokes.map((one) => idList(one.targets) + (one.sameReceiver ? ' (on self)' : ''))
  return labelled('may call', calls)
}

function prohibitionLines({ id, forbids, callersForbid }: ContractInfo): string[] {
  const own = forbids.map(({ targets, declaredBy }) =>
    declaredBy === id ? idList(targets) : `${idList(targets)} (inherited from ${declaredBy})`,
  )
  const imposed = listed(
    callersForbid,
    (one) => `${idList(one.targets)}, by ${one.path.join(' → ')}`,
  )
  return [...labelled('must never reach', own), ...labelled('its callers forbid', imposed)]
}

function labelled(label: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [`${label}:`, ...indent(lines)] : []
}
