// Loose types, so that a fresh checkout type-checks before any declaration has been generated.
// The generated declarations win over these.

declare module '*.sage'

declare module 'virtual:sage/*'

declare module 'virtual:sage' {
  import type { Contract } from 'unplugin-sage/core'

  /** The generated declarations add each operation to it. */
  export interface Contracts {}

  /** Every contract, by operation id. */
  export var contracts: keyof Contracts extends never
    ? Readonly<Record<string, Contract>>
    : Contracts
}
