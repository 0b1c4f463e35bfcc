/** The `invokes` clauses that the checker's written calls lack. */
import {
  Breaches,
  hasProhibitions,
  type Hop,
  type OperationGraph,
  permittedGraph,
  placeOfCall,
  suggestInvokes,
  type WrittenCall,
} from '../check/index.ts'
import type { Place } from '../diagnostics/index.ts'
import type { Crate, Model, Operation, TargetSet } from '../model/index.ts'
import { groupBy } from '../util/index.ts'
import { ModelEditor } from './edit/model-editor.ts'

export interface NewClause {
  readonly caller: Operation
  /** Such as `invokes self.save();`. */
  readonly clause: string
  readonly targets: TargetSet
  readonly written: WrittenCall
}

export interface AddedClause {
  readonly caller: string
  readonly clause: string
  /** The two modules, if the model had both and permitted no call from the one to the other. */
  readonly firstCall?: { readonly from: string; readonly to: string }
}

export interface Refusal {
  readonly caller: string
  readonly clause: string
  readonly call: Place
  /** The ids from the operation that forbids to the one that it forbids. */
  readonly path: readonly string[]
}

export function chooseClauses(
  model: Model,
  calls: readonly WrittenCall[],
): { clauses: NewClause[]; refusals: Refusal[] } {
  const lacking = calls.filter(({ permit, caller }) => permit === 'none' && !caller.abstract)
  const wanted = [...groupBy(lacking, ({ caller }) => caller).values()].flatMap((own) =>
    clausesOfOneCaller(model, own),
  )
  if (!hasProhibitions(model)) return { clauses: wanted, refusals: [] }

  // Two clauses that are each harmless may break a prohibition together.
  const graph = new GrowingGraph(permittedGraph(model))
  const clauses: NewClause[] = []
  const refusals: Refusal[] = []
  for (const one of wanted) {
    const { caller, clause, targets, written } = one
    const breach = new Breaches(graph).find(caller, targets.operations)
    if (breach) {
      refusals.push({
        caller: caller.id,
        clause,
        call: placeOfCall(written.call),
        path: breach.path,
      })
    } else {
      graph.add(one)
      clauses.push(one)
    }
  }
  return { clauses, refusals }
}

/** In the order of the calls, without any clause that another one includes. */
function clausesOfOneCaller(model: Model, calls: readonly WrittenCall[]): NewClause[] {
  const byText = new Map<string, NewClause>()
  for (const written of calls) {
    const { caller, callee } = written
    const sameReceiver = written.sameReceiver && isOnInstance(written)
    const { clause, targets } = suggestInvokes(model, caller, callee, { sameReceiver })
    if (!byText.has(clause)) byText.set(clause, { caller, clause, targets, written })
  }

  const all = [...byText.values()]
  const onAnyReceiver = all.filter(({ clause }) => !clause.startsWith('invokes self.'))
  const includes = (wide: NewClause, narrow: NewClause): boolean =>
    wide !== narrow && narrow.targets.operations.every((target) => wide.targets.has(target))
  return all.filter((one) => !onAnyReceiver.some((other) => includes(other, one)))
}

/** A run can confirm `self.` only where there is a receiver to compare. */
function isOnInstance({ call, arrival }: WrittenCall): boolean {
  return [call.caller, arrival.routine].every(
    ({ symbol }) => symbol.kind === 'method' && !symbol.static,
  )
}

class GrowingGraph implements OperationGraph {
  readonly #permitted: OperationGraph
  readonly #hops = { from: new Map<Operation, Hop[]>(), to: new Map<Operation, Hop[]>() }

  constructor(permitted: OperationGraph) {
    this.#permitted = permitted
  }

  add({ caller, targets, written }: NewClause): void {
    for (const callee of targets.operations) {
      const hop = {
        caller,
        callee,
        describe: () => ({ ...placeOfCall(written.call), message: '' }),
      }
      this.from(caller).push(hop)
      this.to(callee).push(hop)
    }
  }

  from(caller: Operation): Hop[] {
    return this.#hopsOf('from', caller)
  }

  to(callee: Operation): Hop[] {
    return this.#hopsOf('to', callee)
  }

  #hopsOf(direction: keyof OperationGraph, operation: Operation): Hop[] {
    const known = this.#hops[direction]
    if (!known.has(operation)) known.set(operation, [...this.#permitted[direction](operation)])
    return known.get(operation)!
  }
}

/** A first call from one module to another changes the architecture, so it is pointed out. */
export function describeClauses(earlier: Model, clauses: readonly NewClause[]): AddedClause[] {
  const calledModules = new Map(earlier.modules.map(({ id }) => [id, new Set([id])]))
  for (const { module, invokes } of earlier.operations) {
    const callees = invokes.flatMap(({ targets }) => targets.operations)
    for (const callee of callees) calledModules.get(module.id)!.add(callee.module.id)
  }

  return clauses.map(({ caller, clause, written }) => {
    const [from, to] = [caller.module.id, written.callee.module.id]
    const isFirst = calledModules.has(to) && calledModules.get(from)?.has(to) === false
    return { caller: caller.id, clause, firstCall: isFirst ? { from, to } : undefined }
  })
}

/** Returns the text of every file of the model. `imported` are further dependencies. */
export function addClauses(
  model: Model,
  clauses: readonly NewClause[],
  imported?: ReadonlyMap<Crate, readonly string[]>,
): Map<string, string> {
  const editor = new ModelEditor(model)
  for (const [{ module, node }, own] of groupBy(clauses, ({ caller }) => caller)) {
    const lines = own.map(({ clause }) => clause)
    editor.addToBlock(module.source, node.body!, lines)
  }

  const byCrate = groupBy(clauses, ({ caller }) => caller.module.crate)
  for (const crate of model.crates.values()) {
    const called = (byCrate.get(crate) ?? []).flatMap(
      ({ clause }) => /\$(\w+)/.exec(clause)?.[1] ?? [],
    )
    const named = new Set([...called, ...(imported?.get(crate) ?? [])])
    const lacking = [...named].filter((name) => !crate.dependencies.has(name))
    editor.addToManifest(crate, lacking)
  }
  return editor.texts()
}
