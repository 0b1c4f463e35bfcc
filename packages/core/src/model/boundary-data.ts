/** Turns parts and boundaries into the plain data of `data.ts`. */
import type { BoundaryData, PartData } from './data.ts'
import type { Boundary, Part } from './entities.ts'

export function partData({ name, source, node }: Part): PartData {
  return {
    name,
    kind: 'part',
    prose: node.prose?.text ?? '',
    file: source.file,
    line: source.place(node).line,
    set: source.slice(node.set),
  }
}

export function boundaryData({ name, source, node }: Boundary): BoundaryData {
  return {
    name,
    kind: 'boundary',
    prose: node.prose.text,
    file: source.file,
    line: source.place(node).line,
    clauses: node.clauses.map((clause) => ({
      kind: clause.kind,
      verb: clause.verb ?? null,
      sets: clause.sets.map((set) => source.slice(set)),
      files: clause.files ?? [],
      ignoresTypes: clause.ignoresTypes,
      text: source.slice(clause),
      line: source.place(clause).line,
    })),
  }
}
