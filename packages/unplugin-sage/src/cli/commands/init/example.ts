/** A first prohibition to suggest: that something which only shows or reads never writes. */
import { type Model, type Operation, OperationSet, shortestPath } from '@unplugin-sage/core/model'

const READS = /^(?:get|show|list|find|load|read|render|draw|view|setup)(?![a-z])|^[A-Z]/
const WRITES = /^(?:write|save|insert|post|put|create$|update|delete|remove|send)(?![a-z])/
const MOST_TRIED = 20

export interface Example {
  readonly caller: Operation
  readonly target: Operation
}

/** The model passes with it. Names only choose among the pairs for which that is so. */
export function exampleProhibition({ operations }: Model): Example | undefined {
  const plain = operations.filter(({ overriders }) => overriders.length === 0)
  const seen = new OperationSet()
  const called = new Set(
    operations.flatMap(({ invokes }) => invokes.flatMap(({ targets }) => seen.add(targets))),
  )
  const callers = bestFirst(
    plain.filter(({ invokes }) => invokes.length > 0),
    (one) => 2 * Number(READS.test(one.name)) + Number(!called.has(one)) + isComponent(one),
  )
  const targets = bestFirst(
    plain,
    (one) =>
      3 * Number(WRITES.test(one.name)) +
      Number(called.has(one)) +
      Number(one.invokes.length === 0),
  )

  for (const caller of callers) {
    const { module } = caller
    const target = targets.find(
      (one) =>
        one.module !== module &&
        (one.module.crate === module.crate || module.crate.dependencies.has(one.module.crate.name)),
    )
    if (target && !shortestPath([caller], (reached) => reached === target)) {
      return { caller, target }
    }
  }
  return undefined
}

function isComponent({ name }: Operation): number {
  return Number(/^[A-Z]|^setup$/.test(name))
}

function bestFirst(operations: Operation[], score: (one: Operation) => number): Operation[] {
  return operations.toSorted((a, b) => score(b) - score(a)).slice(0, MOST_TRIED)
}
