import type { FileFacts, SourceSymbol } from './facts.ts'
import type { FileLinks, SymbolRef } from './links.ts'

export interface IndexedFile {
  readonly facts: FileFacts
  readonly links: FileLinks
  /** The decoded text that the facts came from. */
  readonly text: string
}

/** An immutable index of a project's source. */
export interface CodeGraph {
  /** By path, in sorted order. */
  readonly files: ReadonlyMap<string, IndexedFile>
  /** The text of each `package.json`, `Cargo.toml` and `pyproject.toml`, by path. */
  readonly manifests: ReadonlyMap<string, string>
}

export function symbolAt(graph: CodeGraph, { file, index }: SymbolRef): SourceSymbol {
  return graph.files.get(file)!.facts.symbols[index]
}
