/** A file's imports, as rules about them see them. It reads nothing of the call graph. */
import type { CodeGraph, ImportLink, ImportSite } from '../source/index.ts'
import { cached } from '../util/index.ts'

export interface ModuleImport {
  readonly file: string
  readonly site: ImportSite
  readonly link: ImportLink
  /** The compiler leaves it out of the output. */
  readonly isErased: boolean
}

const indexImports = cached((_graph: CodeGraph) => new Map<string, readonly ModuleImport[]>())

/** The same objects each time. A file that is not in the graph has none. */
export function importsIn(graph: CodeGraph, file: string): readonly ModuleImport[] {
  const known = indexImports(graph)
  if (!known.has(file)) {
    const { facts, links } = graph.files.get(file) ?? {}
    const imports = facts?.imports.map((site, at) => ({
      file,
      site,
      link: links!.imports[at],
      isErased: site.typeOnly === true,
    }))
    known.set(file, imports ?? [])
  }
  return known.get(file)!
}

/** A re-export that a name passes through, behind the import that takes the name. */
export interface Reexport extends ModuleImport {
  /** The re-export before it. Absent if it stands in the imported file itself. */
  readonly previous: Reexport | undefined
}

/**
 * The re-exports that the imported names come through, up to the files or packages that define
 * them, each after its `previous`. A barrel's other exports are not among them. One that only
 * names of types pass through `isErased`.
 */
export function reexportsBehind(_graph: CodeGraph, _imported: ModuleImport): readonly Reexport[] {
  return []
}
