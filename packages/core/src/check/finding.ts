import { type Diagnostic, errorAt, type Fault, type Place } from '../diagnostics/index.ts'
import { isModule, isOperation, type Unit } from '../model/index.ts'
import type { Span } from '../source/index.ts'

/** A diagnostic, with what identifies it while the lines around it move. */
export interface Finding {
  readonly diagnostic: Diagnostic
  /** The operation, unit or file that is at fault. */
  readonly subject: string
  /** What it wrongly calls, reads, creates or names. */
  readonly target?: string
}

export function placeIn(file: string, { line, column, endColumn }: Span): Place {
  return { file, line, column, endLine: line, endColumn }
}

export function gapAt(place: Place, fault: Fault): Diagnostic {
  return { ...errorAt(place, fault), severity: 'gap' }
}

export function nounFor(unit: Unit): string {
  if (isOperation(unit)) return 'method'
  return isModule(unit) || unit.kind !== 'type' ? unit.kind : 'opaque type'
}
