/** Sets an operation's envelope beside the calls that its code makes. */
import {
  type CallChain,
  stepsOf,
  type WrittenCall,
  type WrittenCalls,
} from '@unplugin-sage/core/check'
import type { Range } from '@unplugin-sage/core/diagnostics'
import { placeOfCall } from '@unplugin-sage/core/graph'
import type { Operation } from '@unplugin-sage/core/model'
import { cached, groupBy } from '@unplugin-sage/core/util'
import type { CallSite, CallUse } from '../../shared/code.ts'
import type { FileFilter } from '../host.ts'
import { positionOf } from './excerpt.ts'

const MOST_HELPERS = 6

/** Something that the code does, with the clauses that permit it. */
interface Use {
  readonly status: CallUse['status']
  readonly target: string
  readonly chain: CallChain
  readonly clauses: readonly Range[]
}

const indexByCaller = cached(({ implementations, calls, creations, ambiguous }: WrittenCalls) => ({
  checked: new Set(implementations.map(({ operation }) => operation)),
  calls: groupBy(calls, ({ caller }) => caller),
  creations: groupBy(creations, ({ caller }) => caller),
  ambiguous: groupBy(ambiguous, ({ caller }) => caller),
}))

/** `undefined` if the operation has no body that was checked. */
export function callUsesOf(
  written: WrittenCalls,
  operation: Operation,
  isShown: FileFilter,
): CallUse[] | undefined {
  if (!indexByCaller(written).checked.has(operation)) return undefined

  const uses = usesOf(written, operation)
  const sitesOf = (group: readonly Use[]): CallSite[] =>
    group.map(({ chain }) => siteOf(chain, isShown))

  const withoutClause = groupBy(
    uses.filter(({ clauses }) => clauses.length === 0),
    ({ status, target }) => `${status} ${target}`,
  )
  const loose = [...withoutClause.values()].map((group) => ({
    status: group[0].status,
    target: group[0].target,
    sites: sitesOf(group),
  }))

  const declared = [
    ...operation.invokes.map(({ node, targets }) => ({ node, target: targets.declaration.id })),
    ...operation.creates.map(({ node, context }) => ({ node, target: context.id })),
  ].map(({ node, target }) => {
    const group = uses.filter(({ clauses }) => clauses.includes(node))
    const clause = positionOf(operation.module.source.place(node))
    return { status: statusOfClause(group), target, clause, sites: sitesOf(group) }
  })
  return [...loose, ...declared]
}

function statusOfClause(uses: readonly Use[]): CallUse['status'] {
  if (uses.length === 0) return 'unused'
  return uses.some(({ status }) => status === 'undecided') ? 'undecided' : 'used'
}

function usesOf(written: WrittenCalls, operation: Operation): Use[] {
  const { calls, creations, ambiguous } = indexByCaller(written)

  const called = (calls.get(operation) ?? []).map((call): Use => {
    const { callee, chain } = call
    const clauses = operation.invokes.filter(({ targets }) => targets.has(callee))
    const nodes = clauses.map(({ node }) => node)
    return { status: statusOfCall(call), target: callee.id, chain, clauses: nodes }
  })
  const created = (creations.get(operation) ?? []).map(({ context, chain }): Use => {
    const nodes = operation.creates.filter((one) => one.context === context).map(({ node }) => node)
    const status = nodes.length > 0 ? 'used' : 'undeclared'
    return { status, target: context.id, chain, clauses: nodes }
  })
  const undecided = (ambiguous.get(operation) ?? [])
    .flatMap(({ breaking }) => breaking)
    .map(({ id, chain }): Use => ({ status: 'undecided', target: id, chain, clauses: [] }))
  return [...called, ...created, ...undecided]
}

function statusOfCall({ permit, sameReceiver }: WrittenCall): CallUse['status'] {
  if (permit === 'none') return 'undeclared'
  return permit === 'self' && !sameReceiver ? 'undecided' : 'used'
}

function siteOf(chain: CallChain, isShown: FileFilter): CallSite {
  const steps = stepsOf(chain)
  const helpers = steps.slice(0, -1).map(({ callee }) => callee)
  const through = helpers
    .slice(0, MOST_HELPERS)
    .map((helper) => (isShown(helper.file) ? helper.name : '…'))
  if (helpers.length > MOST_HELPERS) through.push('…')
  return { ...positionOf(placeOfCall(steps[0].call)), through }
}
