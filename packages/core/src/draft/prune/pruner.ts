/** The steps of `init --update --prune`. Each gives a model whose only faults are broken prohibitions. */
import type { CodeAnalysis } from '../../check/index.ts'
import { flowStopped, UsageError } from '../../diagnostics/index.ts'
import { stoppedFlows } from '../../graph/index.ts'
import type { Model } from '../../model/index.ts'
import { isBrokenProhibition, resolveTexts } from '../edit/texts.ts'
import {
  type Clause,
  danglingClauses,
  describeRemoval,
  forbiddenClauses,
  removeClauses,
  unusedClauses,
} from './clauses.ts'
import type { GoneOptions } from './gone.ts'
import type { Pruned, PruneOptions, RemovedClause } from './types.ts'
import { chooseUnits, removeUnits, type UnitChoice } from './units.ts'

export class Pruner {
  readonly #options: PruneOptions
  readonly #clauses: RemovedClause[] = []
  #choice: UnitChoice = { gone: new Set(), removed: [], kept: [] }

  constructor(options: PruneOptions) {
    this.#options = options
  }

  get result(): Pruned {
    return { units: this.#choice.removed, clauses: this.#clauses, kept: this.#choice.kept }
  }

  /** For a model from which a person has deleted methods, but not the clauses that name them. */
  mend(model: Model): Model {
    return this.#remove(model, danglingClauses(model), 'unused')
  }

  pruneUnits(options: Omit<GoneOptions, keyof PruneOptions>, claimed: readonly string[]): Model {
    this.#choice = chooseUnits({ ...options, ...this.#options }, claimed)
    if (this.#choice.removed.length === 0) return options.model

    const broken = resolveTexts(removeUnits(options.model, this.#choice.removed), () => true)
    const dangling = danglingClauses(broken)
    // A prohibition that goes is reported with the unit that it named.
    this.#note(
      dangling.filter(({ node }) => node.kind === 'invokes'),
      'unused',
    )
    return resolveTexts(removeClauses(broken, dangling, this.#options.force), isBrokenProhibition)
  }

  /** The result is valid. An unused clause goes first, since it may be all that breaks a prohibition. */
  pruneClauses(model: Model, code: CodeAnalysis): Model {
    const gone = new Set(Array.from(this.#choice.gone, ({ id }) => id))
    const unused = unusedClauses(model, code, gone, this.#options)
    if (unused.length > 0 && stoppedFlows(code.graph).size > 0) {
      throw new UsageError(
        `cannot tell which clauses are unused: ${flowStopped.message}`,
        '`sage check` shows where it stopped, and `sage init --update` works without `--prune`',
      )
    }
    const used = this.#remove(model, unused, 'unused')
    return this.#remove(used, forbiddenClauses(used), 'forbidden')
  }

  #remove(model: Model, clauses: readonly Clause[], reason: RemovedClause['reason']): Model {
    if (clauses.length === 0) return model
    this.#note(clauses, reason)
    return resolveTexts(removeClauses(model, clauses, this.#options.force), isBrokenProhibition)
  }

  #note(clauses: readonly Clause[], reason: RemovedClause['reason']): void {
    for (const clause of clauses) this.#clauses.push(describeRemoval(clause, reason))
  }
}
