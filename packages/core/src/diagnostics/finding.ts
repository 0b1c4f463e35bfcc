import { type Diagnostic, errorAt, type Fault, type Place } from './diagnostic.ts'

/** A diagnostic, with what identifies it while the lines around it move. */
export interface Finding {
  readonly diagnostic: Diagnostic
  /** The operation, unit or file that is at fault. */
  readonly subject: string
  /** What it wrongly calls, reads, creates or names. */
  readonly target?: string
  /**
   * Every last step by which it comes to its target, so that a baseline can tell a new one. A key
   * is the site, which findings may share. Its value names it with no line: `src/a.ts → save`.
   */
  readonly lastSteps?: () => ReadonlyMap<object, string>
  /** The rest of its fluent chain. They are not shown, but a baseline lists each, and so sees a new one. */
  readonly otherLinks?: readonly Finding[]
}

/** A place on one line. */
export function placeIn(
  file: string,
  { line, column, endColumn = column }: { line: number; column: number; endColumn?: number },
): Place {
  return { file, line, column, endLine: line, endColumn }
}

export function gapAt(place: Place, fault: Fault): Diagnostic {
  return { ...errorAt(place, fault), severity: 'gap' }
}
