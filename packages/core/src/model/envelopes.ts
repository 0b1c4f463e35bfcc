/** Resolves the clauses of each envelope. */
import { type Fault, MOST_NAMES_LISTED, type Range } from '../diagnostics/index.ts'
import * as messages from '../diagnostics/messages/envelopes.ts'
import {
  type CreatesClauseNode,
  type Path,
  type PathClauseNode,
  pathText,
} from '../syntax/index.ts'
import { type Class, isClass, NONE, type Operation } from './entities.ts'
import { type Inheritance, lineageOf, methodsOf, methodSummaryOf } from './inheritance.ts'
import { EXCUSED, type Names } from './names.ts'
import type { Reporter } from './reporter.ts'

export class EnvelopeResolver {
  readonly #names: Names
  readonly #inheritance: Inheritance
  readonly #reporter: Reporter

  constructor(names: Names, inheritance: Inheritance, reporter: Reporter) {
    this.#names = names
    this.#inheritance = inheritance
    this.#reporter = reporter
  }

  resolve(operation: Operation): void {
    const { body } = operation.node
    if (body?.kind !== 'envelope') return

    let bindings: Set<string> | undefined
    for (const clause of body.clauses) {
      if (clause.kind === 'creates') this.#creates(clause, operation, (bindings ??= new Set()))
      else if (clause.kind === 'reads') this.#reads(clause, operation)
      else this.#call(clause, operation)
    }
  }

  #reads(node: PathClauseNode, operation: Operation): void {
    const { path } = node
    const { owner } = operation
    const name = path.names.at(-1) ?? 'FIELD'
    if (path.root !== 'self' || path.names.length !== 1) {
      return this.#report(operation, path, messages.readsElsewhere(pathText(path), name))
    }

    const field = this.#inheritance.fieldOf(owner, name)
    if (field) {
      operation.reads = append(operation.reads, { node, field })
    } else if (this.#inheritance.methodOf(owner, name)) {
      this.#report(operation, path, messages.readsMethod(name))
    } else if (!owner.incomplete) {
      const suggestion = this.#reporter.nearest(name, () => fieldNamesOf(owner))
      this.#report(operation, lastNameOf(path), messages.unknownField(name, owner.id, suggestion))
    }
  }

  #creates(node: CreatesClauseNode, operation: Operation, bindings: Set<string>): void {
    const { path, binding } = node
    const { module } = operation
    if (bindings.has(binding.text)) {
      this.#report(operation, binding, messages.duplicateBinding(binding.text))
    }
    bindings.add(binding.text)

    const context = this.#names.find(path, module)
    if (context === EXCUSED) return
    if (!context) {
      const suggestion = this.#names.suggest(path.names, module, ({ kind }) => kind === 'context')
      this.#report(operation, path, messages.unknownContext(pathText(path), suggestion))
    } else if (context.kind === 'context') {
      operation.creates = append(operation.creates, { node, context })
    } else {
      this.#report(operation, path, messages.notAContext(pathText(path)))
    }
  }

  #call(node: PathClauseNode, operation: Operation): void {
    const { path } = node
    const sameReceiver = path.root === 'self' && path.names.length === 1
    const owner = sameReceiver ? operation.owner : this.#ownerOf(path, operation)
    if (!owner) return

    const name = path.names[path.names.length - 1]
    const targets = this.#inheritance.targetsOf(owner, name)
    if (targets) {
      const clause = { node, declaredBy: operation, targets, sameReceiver }
      if (node.kind === 'invokes') operation.invokes = append(operation.invokes, clause)
      else operation.forbids = append(operation.forbids, clause)
    } else if (!owner.incomplete) {
      const suggestion = this.#reporter.nearest(name, () => methodsOf(owner).keys())
      this.#report(operation, lastNameOf(path), messages.unknownMethod(name, owner.id, suggestion))
    }
  }

  /** The class before the last name of the path. */
  #ownerOf(path: Path, operation: Operation): Class | undefined {
    const owner = this.#names.find(path, operation.module, path.names.length - 1)
    if (owner === EXCUSED) return undefined
    if (owner && isClass(owner)) return owner

    const fault = owner
      ? messages.methodOfValue(ownerTextOf(path))
      : this.#whyNoOwner(path, operation)
    this.#report(operation, path, fault)
    return undefined
  }

  #whyNoOwner(path: Path, { module }: Operation): Fault {
    const whole = this.#names.find(path, module)
    if (whole && whole !== EXCUSED && isClass(whole)) {
      const { first, count } = methodSummaryOf(whole)
      const names = first.slice(0, MOST_NAMES_LISTED).map(({ name }) => name)
      return messages.wholeClass(pathText(path), names, count)
    }

    const names = path.names.slice(0, -1)
    const hasOwner = names.length > (path.root === 'dependency' ? 1 : 0) && path.root !== 'self'
    if (whole || !hasOwner) return messages.notAMethod(pathText(path))
    return messages.unknownClass(ownerTextOf(path), this.#names.suggest(names, module, isClass))
  }

  #report({ module }: Operation, range: Range, fault: Fault): void {
    this.#reporter.report(module.source, range, fault)
  }
}

/** Lists begin as the shared `NONE`, and become arrays of their own with their first item. */
function append<Item>(list: readonly Item[], item: Item): readonly Item[] {
  if (list === NONE) return [item]
  const own = list as Item[]
  own.push(item)
  return own
}

function ownerTextOf({ root, names }: Path): string {
  return pathText({ root, names: names.slice(0, -1) })
}

function lastNameOf({ names, end }: Path): Range {
  return { start: end - names[names.length - 1].length, end }
}

function fieldNamesOf(owner: Class): string[] {
  return lineageOf(owner).flatMap(({ fields }) => fields.map(({ name }) => name))
}
