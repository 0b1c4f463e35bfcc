/** What each class inherits: the one place that works out dispatch. */
import * as messages from '../diagnostics/messages/classes.ts'
import { type Class, type Field, NONE, type Operation, type TargetSet } from './entities.ts'
import { inherited } from './inherited.ts'
import { MemberTable } from './member-table.ts'
import { firstDeclared, type Reporter } from './reporter.ts'
import { Targets } from './target-set.ts'

export class Inheritance {
  readonly #fields = new MemberTable<Field>()
  readonly #methods = new MemberTable<Operation>()
  readonly #ownTargets: (TargetSet | undefined)[]
  readonly #inheritedTargets = new Map<Class, Map<string, TargetSet>>()
  /** The sets of methods that their class inherits. Their indexes follow the operations'. */
  readonly inheritedSets: TargetSet[] = []

  constructor(ranked: readonly Class[], operations: readonly Operation[], reporter: Reporter) {
    this.#ownTargets = operations.map(() => undefined)
    for (const owner of ranked) {
      for (const field of owner.fields) this.#addField(field, reporter)
      for (const operation of owner.methods.values()) this.#addMethod(operation)
    }
  }

  fieldOf(owner: Class, name: string): Field | undefined {
    return this.#fields.find(owner, name)
  }

  methodOf(owner: Class, name: string): Operation | undefined {
    return owner.methods.get(name) ?? this.#methods.find(owner, name)
  }

  targetsOf(owner: Class, name: string): TargetSet | undefined {
    const declaration = this.methodOf(owner, name)
    if (!declaration) return undefined
    if (declaration.owner === owner) {
      const { index } = declaration
      return (this.#ownTargets[index] ??= new Targets(owner, declaration, index))
    }

    const byName = this.#inheritedTargets.get(owner) ?? new Map<string, TargetSet>()
    if (!byName.has(name)) {
      const index = this.#ownTargets.length + this.inheritedSets.length
      const targets = new Targets(owner, declaration, index)
      this.inheritedSets.push(targets)
      this.#inheritedTargets.set(owner, byName.set(name, targets))
    }
    return byName.get(name)
  }

  #addField(field: Field, reporter: Reporter): void {
    const hidden = this.#fields.add(field)
    if (!hidden) return
    const fault = messages.redeclaredField(field.name, hidden.owner.id)
    const earlier = firstDeclared(hidden.owner.module.source, hidden.node.name)
    reporter.report(field.owner.module.source, field.node.name, fault, earlier)
  }

  #addMethod(operation: Operation): void {
    const hidden = this.#methods.add(operation)
    if (!hidden) return
    operation.overrides = hidden
    if (hidden.overriders === NONE) hidden.overriders = [operation]
    else (hidden.overriders as Operation[]).push(operation)
  }
}

/** The class, then its bases from the nearest to the farthest. */
export function lineageOf(start: Class): Class[] {
  const lineage: Class[] = []
  for (let next: Class | undefined = start; next; next = next.base) lineage.push(next)
  return lineage
}

/** The methods that a class declares, then those that it inherits. It reads every base. */
export function methodsOf(owner: Class): Map<string, Operation> {
  return byName(lineageOf(owner).flatMap(({ methods }) => [...methods.values()]))
}

/** Down a hierarchy, lists overlap. Copying only those up to this length keeps the work linear. */
export const SHORT_LIST = 32

/** How many `methodsOf` gives, and the first of them: the class's own, and up to a short list. */
export const methodSummaryOf = inherited<Class, { count: number; first: readonly Operation[] }>(
  ({ base }) => base,
  ({ methods }, above = { count: 0, first: [] }) => {
    const own = [...methods.values()]
    return {
      count: above.count + own.filter(({ overrides }) => !overrides).length,
      first: [...byName([...own, ...above.first.slice(0, SHORT_LIST)]).values()],
    }
  },
)

/** Whether the class's summary may lack some of its methods. */
export const inheritsMany = ({ base }: Class): boolean =>
  base !== undefined && methodSummaryOf(base).count > SHORT_LIST

/** Of several with one name, the first. */
function byName(methods: readonly Operation[]): Map<string, Operation> {
  const found = new Map<string, Operation>()
  for (const method of methods) if (!found.has(method.name)) found.set(method.name, method)
  return found
}
