import { LITERAL_TERM, NONE_TERM, UNKNOWN_TERM, type Term, type TermId } from '../detail.ts'

type Operation = 'call' | 'await' | 'enter' | 'async enter' | 'instance'

/** Gives equal terms one id, so that the linker works each out once. */
export class TermTable {
  readonly list: Term[]
  /** For each operand, its attributes by `name` and its operations by `<operation>`. */
  readonly #derived: (Map<string, TermId> | undefined)[] = []

  constructor(list: Term[]) {
    this.list = list
  }

  add(term: Term): TermId {
    return this.list.push(term) - 1
  }

  attribute(object: TermId, name: string): TermId {
    return this.#intern((this.#derived[object] ??= new Map()), name, ['attribute', object, name])
  }

  apply(operation: Operation, operand: TermId): TermId {
    if (operand === UNKNOWN_TERM) return UNKNOWN_TERM
    const derived = (this.#derived[operand] ??= new Map())
    return this.#intern(derived, `<${operation}>`, [operation, operand])
  }

  either(options: TermId[]): TermId {
    if (options.length <= 1) return options[0] ?? UNKNOWN_TERM
    const distinct = [...new Set(options)]
    return distinct.length === 1 ? distinct[0] : this.add(['either', distinct])
  }

  narrowed(declared: TermId, values: TermId[]): TermId {
    const hints = values.filter((value) => !isPlain(value))
    return hints.length === 0 ? declared : this.add(['narrowed', declared, hints])
  }

  #intern(known: Map<string, TermId>, key: string, term: Term): TermId {
    let id = known.get(key)
    if (id === undefined) known.set(key, (id = this.add(term)))
    return id
  }
}

/** It can be nothing that the project defines, as far as the text says. */
export function isPlain(term: TermId): boolean {
  return term === UNKNOWN_TERM || term === LITERAL_TERM || term === NONE_TERM
}
