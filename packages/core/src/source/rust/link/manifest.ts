/** A `Cargo.toml`, in which any value may be missing or of the wrong type. */
import { parse } from 'smol-toml'

export type Table = Record<string, unknown>

export interface Manifest {
  folder: string
  toml: Table
}

/** A manifest that does not parse still marks a package with the usual layout. */
export function parseManifest(text: string): Table {
  try {
    return parse(text)
  } catch {
    return { package: { edition: '2021' } }
  }
}

export function crateName(name: string): string {
  return name.replaceAll('-', '_')
}

export function table(value: unknown): Table {
  return typeof value === 'object' && value !== null ? (value as Table) : {}
}

export function tables(value: unknown): Table[] {
  return Array.isArray(value) ? value.map(table) : []
}

export function text(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined
}
