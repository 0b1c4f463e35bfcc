import type { ImportLink, SymbolLink, SymbolRef } from '../links.ts'

export const EXTERNAL: SymbolLink = { status: 'external', targets: [] }
export const UNRESOLVED: SymbolLink = { status: 'unresolved', targets: [] }

export const EXTERNAL_IMPORT: ImportLink = { status: 'external', targets: [], symbols: [] }
export const UNRESOLVED_IMPORT: ImportLink = { status: 'unresolved', targets: [], symbols: [] }

export function resolvedTo(target: SymbolRef): SymbolLink {
  return { status: 'resolved', targets: [target] }
}
