import type { Activation } from './activation.ts'
import type { BuiltFiles, Observation } from './observation.ts'
import { shared } from './shared.ts'

/** A signal library is about to recompute this operation. `request` is the read that asked for it. */
export interface Computation {
  readonly operation: string
  readonly request: Activation | undefined
}

interface State {
  readonly observations: Set<Observation>
  computation: Computation | undefined
  /** Whether a framework is rendering a template, which is not instrumented. */
  isRendering: (() => unknown) | undefined
  readonly builtFiles: BuiltFiles
}

export const state: State = shared('state', () => ({
  observations: new Set(),
  computation: undefined,
  isRendering: undefined,
  builtFiles: new Map(),
}))
