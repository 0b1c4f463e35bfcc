import { contractOf, type Model, type Operation, type Permission } from '@unplugin-sage/core/model'
import { Code, frozen, literal } from './literals.ts'

/** Writes the contracts of one generated module. A list of several targets is written once. */
export class ContractWriter {
  readonly #model: Model
  readonly #lists = new Map<readonly string[], string>()

  constructor(model: Model) {
    this.#model = model
  }

  expression(operation: Operation): string {
    const contract = contractOf(this.#model, operation)
    return frozen({
      ...contract,
      invokes: contract.invokes.map((clause) => this.#withSharedTargets(clause)),
      forbids: contract.forbids.map((clause) => this.#withSharedTargets(clause)),
    })
  }

  /** The statements that must come before every expression written so far. */
  sharedLists(): string {
    return [...this.#lists].map(([ids, name]) => `const ${name} = ${literal(ids)};\n`).join('')
  }

  #withSharedTargets(clause: Permission): object {
    const { targets } = clause
    if (targets.length === 1) return clause
    if (!this.#lists.has(targets)) this.#lists.set(targets, `$$targets${this.#lists.size}`)
    return { ...clause, targets: new Code(this.#lists.get(targets)!) }
  }
}
