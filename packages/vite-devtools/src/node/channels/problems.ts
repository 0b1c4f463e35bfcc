import type { CodeAnalysis } from '@unplugin-sage/core/check'
import {
  catalogue,
  type Diagnostic,
  hasPlace,
  type Place,
  reasonOf,
  type SourceText,
} from '@unplugin-sage/core/diagnostics'
import { isModule } from '@unplugin-sage/core/model'
import type { Snapshot } from '@unplugin-sage/core/project'
import { cached, groupBy } from '@unplugin-sage/core/util'
import { shortenPath, cutAt } from '../../shared/shorten.ts'
import type { Frame, FrameLine, Problem, ProjectMessage } from '../../shared/protocol.ts'
import type { FileFilter } from '../host.ts'
import { boundaryOf } from './boundaries.ts'

const MOST_PER_SEVERITY = 500
const COLUMNS_AROUND = 160

/** Errors first, then warnings, then gaps, each with the lines that it points at. */
export function describeProblems(
  snapshot: Snapshot,
  isShown: FileFilter,
): Pick<ProjectMessage, 'problems' | 'counts' | 'excused'> {
  function frameOf({ file, line, column, endLine, endColumn }: Place, context: number): Frame {
    const place = { file, line, column, endLine, endColumn }
    const source = isShown(file) ? snapshot.sourceOf(file) : undefined
    return { ...place, lines: source ? linesAround(source, place, context) : [] }
  }

  function describe(diagnostic: Diagnostic): Problem {
    const { code, severity, message, help, file, path = [], related = [] } = diagnostic
    const frame = hasPlace(diagnostic) ? frameOf(diagnostic, 1) : undefined
    const owner = boundaryOf(snapshot.model, diagnostic)
    const boundary = owner && isShown(owner.source.file) ? owner.name : undefined
    const unit = frame && snapshot.code && unitAround(snapshot.code, frame)
    if (file !== undefined && !isShown(file)) {
      // A message may quote the file.
      const hidden = 'this file is withheld; `sage check` shows the problem'
      return { code, severity, message: hidden, boundary, unit, frame, path: [], related: [] }
    }

    const steps = shortenPath(related).map((step) =>
      typeof step === 'number'
        ? step
        : { ...frameOf(step, 0), message: isShown(step.file) ? step.message : '' },
    )
    const reason = boundary === undefined ? catalogue[code].reason : reasonOf(diagnostic)
    return {
      code,
      severity,
      message,
      help,
      boundary,
      unit,
      reason,
      frame,
      path: shortenPath(path),
      related: steps,
    }
  }

  const [errors, warnings, gaps] = ['error', 'warning', 'gap'].map((wanted) =>
    snapshot.diagnostics.filter(({ severity }) => severity === wanted),
  )
  return {
    counts: { error: errors.length, warning: warnings.length, gap: gaps.length },
    problems: [errors, warnings, gaps].flatMap((all) =>
      all.slice(0, MOST_PER_SEVERITY).map(describe),
    ),
    excused: {
      problems: snapshot.excused
        .slice(0, MOST_PER_SEVERITY)
        .map(({ diagnostic }) => describe(diagnostic)),
      total: snapshot.excused.length,
    },
  }
}

const anchorsByFile = cached(({ correspondence }: CodeAnalysis) =>
  groupBy(correspondence.anchors, ({ file }) => file),
)

/** A declaration holds its annotation too. The rest of a file is its module's, if it has one. */
function unitAround(code: CodeAnalysis, { file, line }: Place): string | undefined {
  const anchors = (anchorsByFile(code).get(file) ?? []).toSorted(
    (a, b) => a.annotation.line - b.annotation.line,
  )
  const holder = anchors.findLast(
    ({ annotation, symbol }) =>
      Math.min(annotation.line, symbol?.startLine ?? Infinity) <= line &&
      line <= (symbol?.endLine ?? annotation.line),
  )
  return (holder ?? anchors.findLast(({ unit }) => isModule(unit)))?.unit.id
}

function linesAround(source: SourceText, place: Place, context: number): FrameLine[] {
  const lines: FrameLine[] = []
  for (let number = place.line - context; number <= place.line + context; number++) {
    const text = source.line(number)
    if (text === undefined) continue
    if (number === place.line) lines.push(markedLine(text, place))
    else if (text.trim()) lines.push({ number, text: cutAt(text, COLUMNS_AROUND) })
  }
  return lines
}

function markedLine(whole: string, { line, column, endLine, endColumn }: Place): FrameLine {
  const skipped = Math.max(0, column - 1 - COLUMNS_AROUND)
  const start = column - 1 - skipped
  const rest = skipped > 0 ? `…${whole.slice(skipped + 1)}` : whole
  const text = cutAt(rest, start + COLUMNS_AROUND)
  const end = endLine === line ? endColumn - 1 - skipped : text.length
  return { number: line, text, mark: { start, end: Math.min(end, text.length) } }
}
