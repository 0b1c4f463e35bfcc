import type { Fault } from '../diagnostics/index.ts'

/** A violation, whose severity is `error`, or a gap. It is plain JSON. */
export interface Finding extends Fault {
  readonly severity: 'error' | 'gap'
  /** The whole stack as operation ids, outermost first. Empty if it concerns no call. */
  readonly path: readonly string[]
  /** The number of the call that it was found at. */
  readonly call?: number
  /** For `calls.forbidden`: the clause is `contracts[operation].forbids[index]`. */
  readonly prohibition?: {
    readonly operation: string
    readonly index: number
    readonly declaredBy: string
  }
}

/** The same for each repetition of one fault along one path. */
export function keyOf({ severity, message, path }: Finding): string {
  return `${severity} ${message} ${path.join(' ')}`
}
