import type { Diagnostic } from '@unplugin-sage/core/diagnostics'
import { importsIn, indexCalls } from '@unplugin-sage/core/graph'
import type { Snapshot } from '@unplugin-sage/core/project'
import type { CodeGraph } from '@unplugin-sage/core/source'
import type { Mark, Standing } from '../../shared/map/data.ts'
import { findDebt, findExcepted, isBreach } from '../boundaries/excused.ts'
import type { FileFilter } from '../host.ts'

/** Every breach, at the import or call that it is reported at. */
export function findMarks(snapshot: Snapshot, graph: CodeGraph, isShown: FileFilter): Mark[] {
  function markOf(diagnostic: Diagnostic, standing: Standing): Mark[] {
    const { file = '', line = 1, column = 1, boundary, message } = diagnostic
    if (!graph.files.has(file)) return []
    const to = targetAt(graph, file, line, column)
    return [{ standing, file, line, to, boundary, ...(isShown(file) && { message }) }]
  }

  const excused = [...findDebt(snapshot), ...[...findExcepted(snapshot).values()].flat()]
  return [
    ...snapshot.diagnostics
      .filter(isBreach)
      .flatMap((one) => markOf(one, one.severity === 'gap' ? 'undecided' : 'broken')),
    ...[...new Set(excused)].flatMap((one) => markOf(one, 'excused')),
  ]
}

function targetAt(graph: CodeGraph, file: string, line: number, column: number): Mark['to'] {
  const isHere = ({ site }: { site: { line: number; column: number } }): boolean =>
    site.line === line && site.column === column

  // Of a glob's many files, the place does not tell which one is meant.
  const imported = importsIn(graph, file).find(isHere)?.link.targets
  if (imported) return imported.length === 1 ? { file: imported[0] } : undefined

  const call = indexCalls(graph).inFile(file).find(isHere)
  const target = call?.status === 'resolved' ? call.targets.at(0) : call?.declaration
  return target && { file: target.file, line: target.symbol.line }
}
