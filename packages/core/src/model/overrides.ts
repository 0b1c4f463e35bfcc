/** The rules on overriding and on abstract methods. */
import { MOST_NAMES_LISTED } from '../diagnostics/index.ts'
import * as messages from '../diagnostics/messages/classes.ts'
import { AbstractMethods } from './abstract-methods.ts'
import type { Class, Operation } from './entities.ts'
import { methodsOf } from './inheritance.ts'
import { note, type Reporter } from './reporter.ts'
import { isKnown, isSameType, typeText } from './types.ts'

export function checkOverrides(ranked: readonly Class[], reporter: Reporter): void {
  const obligations: Obligations[] = []
  const unimplemented = new AbstractMethods()
  for (const owner of ranked) {
    for (const operation of owner.methods.values()) checkOverride(operation, reporter)
    const own = obligationsOf(owner, owner.base && obligations[owner.base.rank])
    unimplemented.enter(owner)
    if (!owner.node.abstract && own.open > 0 && !owner.incomplete) {
      reportIncomplete(
        owner,
        unimplemented.first(Math.min(own.open, MOST_NAMES_LISTED)),
        own,
        reporter,
      )
    }
    // A concrete class answers for its open methods, so that its descendants do not repeat it.
    obligations.push(owner.node.abstract ? own : NO_OBLIGATIONS)
  }
}

function checkOverride(operation: Operation, reporter: Reporter): void {
  const { node, name, owner, overrides: inherited } = operation
  const { source } = operation.module

  if (!inherited) {
    if (!node.override || owner.incomplete) return
    const inheritedNames = (): Iterable<string> => (owner.base ? methodsOf(owner.base).keys() : [])
    const suggestion = reporter.nearest(name, inheritedNames)
    reporter.report(source, node.name, messages.overrideOfNothing(name, owner.name, suggestion))
    return
  }

  const hasSameResult = isSameType(operation.result, inherited.result)
  if (node.override && node.kind === inherited.kind && hasSameResult) return

  const declared = note(inherited.module.source, inherited.node.name, 'the overridden method')
  if (!node.override) {
    const fault = messages.missingOverride(node.kind, name, inherited.id)
    reporter.report(source, node.name, fault, declared)
  } else if (node.kind !== inherited.kind) {
    const fault = messages.changedKind(inherited.id, inherited.kind, node.kind)
    reporter.report(source, { start: node.start, end: node.name.end }, fault, declared)
  }
  if (node.override && !hasSameResult && isKnown(operation.result) && isKnown(inherited.result)) {
    const [expected, found] = [inherited.result, operation.result].map(typeText)
    const fault = messages.changedResult(inherited.id, expected, found)
    reporter.report(source, node.result, fault, declared)
  }
}

/** The abstract methods left open by an unbroken line of abstract classes. */
interface Obligations {
  readonly open: number
  /** The rank of the first class of that line. */
  readonly since: number
}

const NO_OBLIGATIONS: Obligations = { open: 0, since: Infinity }

function obligationsOf(owner: Class, inherited = NO_OBLIGATIONS): Obligations {
  const since = Math.min(inherited.since, owner.rank)
  let { open } = inherited
  for (const { abstract, overrides } of owner.methods.values()) {
    if (overrides?.abstract && overrides.owner.rank >= since) open--
    if (abstract && owner.node.abstract) open++
  }
  return { open, since }
}

function reportIncomplete(
  owner: Class,
  methods: readonly Operation[],
  { open }: Obligations,
  reporter: Reporter,
): void {
  const names = methods.map(({ name }) => name)
  const declared = note(methods[0].module.source, methods[0].node.name, 'declared abstract here')
  const fault = messages.incompleteClass(owner.name, names, open)
  reporter.report(owner.module.source, owner.node.name, fault, declared)
}
