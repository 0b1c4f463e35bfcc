// Loose types, so that a fresh checkout type-checks before any declaration has been generated.
// The generated declarations win over these.

declare module '*.sage'

declare module 'virtual:sage/*'

declare module 'virtual:sage' {
  import type { BoundaryData, Contract, PartData } from 'unplugin-sage/core'

  /** The generated declarations add each operation to it. */
  export interface Contracts {}

  /** Every contract, by operation id. */
  export var contracts: keyof Contracts extends never
    ? Readonly<Record<string, Contract>>
    : Contracts

  /** The generated declarations add each boundary to it. */
  export interface Boundaries {}

  /** Every boundary, by name. */
  export var boundaries: keyof Boundaries extends never
    ? Readonly<Record<string, BoundaryData>>
    : Boundaries

  /** The generated declarations add each part to it. */
  export interface Parts {}

  /** Every part, by name. */
  export var parts: keyof Parts extends never ? Readonly<Record<string, PartData>> : Parts
}
