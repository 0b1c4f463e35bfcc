import {
  catalogue,
  type Diagnostic,
  hasPlace,
  type Place,
  plural,
  renderDiagnostic,
  UsageError,
} from '../../diagnostics/index.ts'
import { isWithin } from '../../util/index.ts'
import { checksOf, type QueryContext } from '../context.ts'
import { cap } from '../lists.ts'
import { insideRoot } from '../lookup/files.ts'
import { nearestNames, suggest } from '../lookup/nearest.ts'
import { leftOut, oneLine } from './format.ts'
import { integer, optional, text } from './parameters.ts'
import { defineTool, limit } from './tool.ts'

interface Filters {
  path: string | undefined
  code: string | undefined
  line?: number | undefined
}

/** A diagnostic with its position among all of them, from 1. */
type Numbered = Diagnostic & { number: number }

const FILTERS = {
  path: optional(text('Only diagnostics in this file or folder.')),
  code: optional(text('Only diagnostics with this code, such as `calls.declared`.')),
}

export const checkTool = defineTool({
  name: 'check',
  summary: 'The diagnostics of the model and of the code, as `sage check` finds them.',
  details:
    'Run it after an edit. An `error` is certain, a `gap` could not be decided, and a `skipped` result had nothing to check. It cannot see what happens at run time, or faults that the baseline excuses.',
  parameters: { ...FILTERS, limit },
  givesVerdict: true,
  answer(context, args) {
    const { results, failures } = checksOf(context)
    return {
      passed: failures.length === 0,
      results,
      diagnostics: cap(select(context, args), args.limit, (one) => relocate(context, one)),
    }
  },
  render({ passed, results, diagnostics }) {
    const summary = Object.entries(results).map(([name, result]) => `${name} ${result}`)
    return [
      `${passed ? 'Passed' : 'Failed'}: ${summary.join(', ')}. ${plural(diagnostics.total, 'diagnostic')}.`,
      ...diagnostics.items.flatMap(diagnosticLines),
      ...leftOut(diagnostics),
    ]
  },
})

export const explainViolationTool = defineTool({
  name: 'explain_violation',
  summary: 'One diagnostic in full: its rule, its path, the source of each step, and the fix.',
  details:
    'It explains the first diagnostic that fits the arguments. Numbers are those of `check`, and change with the files. It cannot see violations of a run.',
  parameters: {
    number: optional(integer('Its number in the answer of `check`.', 1, 1e9)),
    ...FILTERS,
    line: optional(integer('Only diagnostics on this line.', 1, 1e9)),
  },
  answer(context, args) {
    const { diagnostics, sourceOf } = checksOf(context)
    const fitting = select(context, args).filter(({ number }) => (args.number ?? number) === number)
    if (fitting.length === 0) {
      const help = `\`check\` lists ${plural(diagnostics.length, 'diagnostic')} now`
      throw new UsageError('there is no such diagnostic', help)
    }

    const [diagnostic] = fitting
    return {
      diagnostic: relocate(context, diagnostic),
      rule: diagnostic.reason ?? catalogue[diagnostic.code].reason,
      explanation: renderDiagnostic(diagnostic, { sourceOf, showPath: context.showPath }),
      others: fitting.length - 1,
    }
  },
  render: ({ explanation, others }) =>
    others > 0
      ? [explanation, '', `${others} more would fit: choose one by \`number\`.`]
      : [explanation],
})

function select(context: QueryContext, { path, code, line }: Filters): Numbered[] {
  const codes = Object.keys(catalogue)
  if (code !== undefined && !codes.includes(code)) {
    const help = suggest(nearestNames(code, codes), '`check` shows the code of each diagnostic')
    throw new UsageError(`there is no code \`${code}\``, help)
  }

  const scope = path === undefined ? '' : insideRoot(context, path)
  return checksOf(context)
    .diagnostics.map((diagnostic, at) => ({ number: at + 1, ...diagnostic }))
    .filter((one) => isWithin(one.file ?? '', scope))
    .filter((one) => (code ?? one.code) === one.code && (line ?? one.line) === one.line)
}

function relocate({ showPath }: QueryContext, diagnostic: Numbered): Numbered {
  const move = <Placed extends Place>(placed: Placed): Placed => ({
    ...placed,
    file: showPath(placed.file),
  })
  const moved = hasPlace(diagnostic) ? move(diagnostic) : diagnostic
  return { ...moved, related: diagnostic.related?.map(move) }
}

function diagnosticLines(diagnostic: Numbered): string[] {
  const { number, severity, code, message, reason, help, file, line, column } = diagnostic
  const place = file === undefined ? '' : ` ${file}:${line}:${column}`
  return [
    `${number}. ${severity}[${code}]${place}: ${message}`,
    ...(reason ? [`   reason: ${oneLine(reason)}`] : []),
    ...(help ? [`   help: ${help}`] : []),
  ]
}
