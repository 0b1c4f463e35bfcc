import type { Frame } from './frame.ts'

/** A call as a tree shows it. It is plain JSON. */
export interface Call {
  readonly id: number
  /** `null` for a root, and where the caller is unknown. */
  readonly parent: number | null
  /** For a source position that stands for no operation, `file:line`. */
  readonly operation: string
  readonly receiver?: string
  readonly cached?: true
  readonly revalidation?: true
  readonly unknownCaller?: true
}

export function callOf({ id, parent, contract, receiver, isCached, origin }: Frame): Call {
  return {
    id,
    parent: parent?.id ?? null,
    operation: contract.id,
    ...(receiver !== undefined && { receiver }),
    ...(isCached && { cached: true }),
    ...(origin === 'revalidation' && { revalidation: true }),
    ...(origin === 'unknown' && { unknownCaller: true }),
  }
}
