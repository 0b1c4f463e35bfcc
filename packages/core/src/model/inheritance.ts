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

/** A class that adds no method is passed over, and so is one whose methods are all overridden. */
const contributorsOf = inherited<Class, Contributor | undefined>(
  ({ base }) => base,
  (owner, above) => {
    if (owner.methods.size === 0) return above
    const isHidden = (next: Contributor): boolean =>
      next.owner.methods.size <= owner.methods.size &&
      [...next.owner.methods.keys()].every((name) => owner.methods.has(name))
    let next = above
    while (next && isHidden(next)) next = next.next
    return { owner, next }
  },
)

interface Contributor {
  readonly owner: Class
  readonly next: Contributor | undefined
}

/** The methods that a class declares, then those that it inherits. */
export function methodsOf(owner: Class): Map<string, Operation> {
  const methods = new Map<string, Operation>()
  for (let link = contributorsOf(owner); link; link = link.next) {
    for (const [name, method] of link.owner.methods) {
      if (!methods.has(name)) methods.set(name, method)
    }
  }
  return methods
}
