/** Sets an operation's envelope beside the calls that its code makes. */
import {
  type Arrival,
  chainOf,
  nameOf,
  placeOfCall,
  type WrittenCall,
  type WrittenCalls,
} from '@unplugin-sage/core/check'
import type { Range } from '@unplugin-sage/core/diagnostics'
import type { Operation } from '@unplugin-sage/core/model'
import { cached, groupBy } from '@unplugin-sage/core/util'
import type { CallSite, CallUse } from '../../shared/code.ts'
import type { FileFilter } from '../host.ts'
import { positionOf } from './excerpt.ts'

const MOST_HELPERS = 6

/** Something that the code does, with the clauses that permit it. */
interface Deed {
  readonly status: CallUse['status']
  readonly target: string
  readonly arrival: Arrival
  readonly clauses: readonly Range[]
}

const indexOf = cached(({ implementations, calls, creations, doubts }: WrittenCalls) => ({
  checked: new Set(implementations.map(({ operation }) => operation)),
  calls: groupBy(calls, ({ caller }) => caller),
  creations: groupBy(creations, ({ caller }) => caller),
  doubts: groupBy(doubts, ({ caller }) => caller),
}))

/** `undefined` if the operation has no body that was checked. */
export function callUsesOf(
  written: WrittenCalls,
  operation: Operation,
  isShown: FileFilter,
): CallUse[] | undefined {
  if (!indexOf(written).checked.has(operation)) return undefined

  const deeds = deedsOf(written, operation)
  const sitesOf = (group: readonly Deed[]): CallSite[] =>
    group.map(({ arrival }) => siteOf(arrival, isShown))

  const withoutClause = groupBy(
    deeds.filter(({ clauses }) => clauses.length === 0),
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
    const group = deeds.filter(({ clauses }) => clauses.includes(node))
    const clause = positionOf(operation.module.source.place(node))
    return { status: statusOfClause(group), target, clause, sites: sitesOf(group) }
  })
  return [...loose, ...declared]
}

function statusOfClause(deeds: readonly Deed[]): CallUse['status'] {
  if (deeds.length === 0) return 'unused'
  return deeds.some(({ status }) => status === 'undecided') ? 'undecided' : 'used'
}

function deedsOf(written: WrittenCalls, operation: Operation): Deed[] {
  const { calls, creations, doubts } = indexOf(written)

  const called = (calls.get(operation) ?? []).map((call): Deed => {
    const { callee, arrival } = call
    const clauses = operation.invokes.filter(({ targets }) => targets.has(callee))
    const nodes = clauses.map(({ node }) => node)
    return { status: statusOfCall(call), target: callee.id, arrival, clauses: nodes }
  })
  const created = (creations.get(operation) ?? []).map(({ context, arrival }): Deed => {
    const nodes = operation.creates.filter((one) => one.context === context).map(({ node }) => node)
    const status = nodes.length > 0 ? 'used' : 'undeclared'
    return { status, target: context.id, arrival, clauses: nodes }
  })
  const doubted = (doubts.get(operation) ?? [])
    .flatMap(({ breaking }) => breaking)
    .map(({ id, arrival }): Deed => ({ status: 'undecided', target: id, arrival, clauses: [] }))
  return [...called, ...created, ...doubted]
}

function statusOfCall({ permit, sameReceiver }: WrittenCall): CallUse['status'] {
  if (permit === 'none') return 'undeclared'
  return permit === 'self' && !sameReceiver ? 'undecided' : 'used'
}

function siteOf(arrival: Arrival, isShown: FileFilter): CallSite {
  const chain = chainOf(arrival)
  const helpers = chain.slice(0, -1).map(({ routine }) => routine)
  const through = helpers
    .slice(0, MOST_HELPERS)
    .map((helper) => (isShown(helper.file.facts.file) ? nameOf(helper) : '…'))
  if (helpers.length > MOST_HELPERS) through.push('…')
  return { ...positionOf(placeOfCall(chain[0].call)), through }
}
