/** A breach of a boundary, as the tools show it. */
import type { Diagnostic } from '../../diagnostics/index.ts'
import { NEW_LINE } from '../boundaries/edit.ts'
import { clauseText } from '../boundaries/governing.ts'
import { type QueryContext, requireModel } from '../context.ts'
import { indent, oneLine, placeOf } from './format.ts'
import { type Place, shownPlace } from './model-tool.ts'

/** `line` is absent for what is not written yet. */
interface Spot {
  file: string
  line?: number
}

export interface BreachInfo extends Partial<Spot> {
  severity: Diagnostic['severity']
  code: string
  message: string
  boundary?: string
  reason?: string
  clause?: Place & { text: string }
  /** Those that follow the first, which is at the breach's own place. */
  steps: (Spot & { message: string })[]
  /** For a gap, why it is one. For a fault of another rule, the fix. */
  help?: string
}

export function describeBreach(context: QueryContext, diagnostic: Diagnostic): BreachInfo {
  const { severity, code, message, boundary, reason, help, file, line, related = [] } = diagnostic
  const spotOf = (place: Place): Spot => ({
    file: context.showPath(place.file),
    line: place.line === NEW_LINE ? undefined : place.line,
  })
  // The last related place of a breach is its clause.
  const last = related.at(-1)
  const clause = requireModel(context).boundaries?.clauses.find(
    ({ clause: { boundary, node } }) => {
      const place = boundary.source.place(node)
      return place.file === last?.file && place.line === last.line && place.column === last.column
    },
  )?.clause

  return {
    severity,
    code,
    message,
    ...(file !== undefined && spotOf({ file, line: line! })),
    boundary,
    reason: reason && oneLine(reason),
    clause: clause && { text: clauseText(clause), ...shownPlace(context, last!) },
    steps: (clause ? related.slice(0, -1) : related).map((step) => ({
      ...spotOf(step),
      message: step.message,
    })),
    help: severity === 'gap' || !clause ? help : undefined,
  }
}

const spotLine = ({ file, line }: Partial<Spot>): string =>
  line === undefined ? `${file} (new)` : `${file}:${line}`

/** Its place, and each further step at its own. */
export function chainLines(breach: BreachInfo): string[] {
  const { severity, message, steps } = breach
  return [
    `${severity} ${spotLine(breach)}: ${message}`,
    ...indent(steps.map((step) => `${spotLine(step)}: ${step.message}`)),
  ]
}

export function breachLines(breach: BreachInfo): string[] {
  const { clause, reason, help } = breach
  return [
    ...chainLines(breach),
    ...indent([
      ...(clause ? [`clause: ${clause.text} (${placeOf(clause)})`] : []),
      ...(reason ? [`reason: ${reason}`] : []),
      ...(help ? [`help: ${help}`] : []),
    ]),
  ]
}
