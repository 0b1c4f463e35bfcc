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

export interface Package {
  folder: string
  /** In the 2015 edition, a `use` path starts at the crate's root. */
  isEdition2015: boolean
  library?: Target
  /** The library comes first. */
  targets: Target[]
  /** By the name that code uses. A dependency outside the project has no package. */
  dependencies: Map<string, Package | undefined>
}

export interface Target {
  file: string
  name: string
  /** An example, a benchmark or a build script: linked, but not part of the product. */
  isAuxiliary: boolean
}
