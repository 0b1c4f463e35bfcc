import type { Digraph } from '../util/index.ts'
import type { Operation, TargetSet } from './entities.ts'

/**
 * The permitted calls, in size linear in the model's text. An `invokes` is one edge to a node
 * for its whole target set, however many overrides that has. There are three kinds of node:
 *
 * - an operation, whose number is its index, leads to the sets that it invokes;
 * - a departure stands for the first call out of an operation or any override of it;
 * - a set leads to its declaration, and to the sets of the overrides below that.
 */
export interface PermissionGraph extends Digraph {
  departureOf(operation: Operation): number
}

export function buildPermissionGraph(
  operations: readonly Operation[],
  inheritedSets: readonly TargetSet[],
): PermissionGraph {
  const count = operations.length
  const departureOf = ({ index }: Operation): number => count + index
  // A set with one member needs no node of its own.
  const setOf = (index: number, { overriders, index: own }: Operation): number =>
    overriders.length > 0 ? 2 * count + index : own

  const firstEdge = new Int32Array(3 * count + inheritedSets.length + 1)
  const heads: number[] = []
  let node = 0

  function addSet(declaration: Operation, branches: readonly Operation[]): void {
    heads.push(declaration.index)
    for (const branch of branches) heads.push(setOf(branch.index, branch))
    firstEdge[++node] = heads.length
  }

  for (const { invokes } of operations) {
    for (const { targets } of invokes) heads.push(setOf(targets.index, targets.declaration))
    firstEdge[++node] = heads.length
  }
  for (const { index, overriders } of operations) {
    for (let edge = firstEdge[index]; edge < firstEdge[index + 1]; edge++) heads.push(heads[edge])
    for (const overrider of overriders) heads.push(departureOf(overrider))
    firstEdge[++node] = heads.length
  }
  for (const operation of operations) addSet(operation, operation.overriders)
  for (const { declaration, branches } of inheritedSets) addSet(declaration, branches)

  return { firstEdge, heads: new Int32Array(heads), departureOf }
}
