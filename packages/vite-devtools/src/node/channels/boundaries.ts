import type { BoundaryAnalysis } from '@unplugin-sage/core/check'
import { type Diagnostic, hasPlace, type Place } from '@unplugin-sage/core/diagnostics'
import type { Boundary, Model, Part } from '@unplugin-sage/core/model'
import type { Snapshot } from '@unplugin-sage/core/project'
import { cached, groupBy } from '@unplugin-sage/core/util'
import {
  type BoundaryReport,
  type CheckedBoundary,
  type Verdict,
  VERDICTS,
} from '../../shared/boundaries.ts'
import { findDebt } from '../boundaries/excused.ts'
import type { FileFilter } from '../host.ts'

/** The atoms that hold code inside files. */
const CODE_WORDS = ['fn', 'class', 'extends', 'decorated', 'rendering', 'unit']

export function describeBoundaries(
  snapshot: Snapshot,
  isShown: FileFilter,
): BoundaryReport | undefined {
  const { model, boundaries: analysis } = snapshot
  if (!analysis || snapshot.results.boundaries === 'skipped') return undefined

  const byBoundary = (all: readonly Diagnostic[]): Map<Boundary | undefined, Diagnostic[]> =>
    groupBy(all, (one) => boundaryOf(model, one))
  const reported = byBoundary(snapshot.diagnostics)
  const found = byBoundary(analysis.findings.map(({ diagnostic }) => diagnostic))
  const debt = byBoundary(findDebt(snapshot))
  const checked = groupBy(analysis.clauses, ({ clause }) => clause.boundary)

  const unparsed = analysis.findings.flatMap(({ diagnostic: { code, file } }) =>
    code === 'source.unparsed' ? file! : [],
  )

  function describe(boundary: Boundary): CheckedBoundary {
    const clauses = checked.get(boundary)!.map(({ clause, files }) => {
      const place = boundary.source.place(clause.node)
      const [loud, all] = [reported, found].map((groups) =>
        (groups.get(boundary) ?? []).filter((one) => isAbout(place, one)),
      )
      const isBlind = clause.node.kind !== 'belongs' && unparsed.some((file) => files.has(file))
      const otherwise = files.size > 0 ? 'kept' : 'unchecked'
      return { verdict: verdictOf(loud, all, isBlind) ?? otherwise, files: files.size }
    })
    const verdict = VERDICTS.find((worst) => clauses.some((one) => one.verdict === worst))!
    return {
      name: boundary.name,
      verdict,
      problems: reported.get(boundary)?.length ?? 0,
      debt: debt.get(boundary)?.length ?? 0,
      clauses,
    }
  }

  const isServed = ({ source }: Boundary | Part): boolean => isShown(source.file)
  return {
    boundaries: [...model.boundaries.values()].filter(isServed).map(describe),
    parts: [...model.parts.values()]
      .filter(isServed)
      .map((part) => ({ name: part.name, files: countFiles(analysis, part) })),
    exceptions: analysis.exceptions
      .filter(({ boundary }) => isServed(model.boundaries.get(boundary)!))
      .map(({ boundary, file, annotation: { line, column }, reason }) => ({
        boundary,
        place: { file, line, column },
        ...(isShown(file) && { reason }),
      })),
  }
}

const boundariesByFile = cached((model: Model) =>
  groupBy(model.boundaries.values(), ({ source }) => source.file),
)

/** The one that it names, or else the one that it stands in, as a set that matches nothing does. */
export function boundaryOf(model: Model, diagnostic: Diagnostic): Boundary | undefined {
  if (diagnostic.boundary !== undefined) return model.boundaries.get(diagnostic.boundary)
  if (!hasPlace(diagnostic)) return undefined
  return boundariesByFile(model)
    .get(diagnostic.file)
    ?.find(({ source, node }) => beginsIn(source.place(node), diagnostic))
}

/** A fault of a clause stands in it. A breach has it as its last related place. */
function isAbout(clause: Place, diagnostic: Diagnostic): boolean {
  const place = diagnostic.code === 'boundaries.broken' ? diagnostic.related?.at(-1) : diagnostic
  return place?.file !== undefined && beginsIn(clause, place as Place)
}

function beginsIn(outer: Place, { file, line, column }: Place): boolean {
  const isAfterStart = (line - outer.line || column - outer.column) >= 0
  return (
    file === outer.file && isAfterStart && (line - outer.endLine || column - outer.endColumn) < 0
  )
}

/** `isBlind` says that a file which is held to the clause does not parse. */
function verdictOf(
  reported: readonly Diagnostic[],
  found: readonly Diagnostic[],
  isBlind: boolean,
): Verdict | undefined {
  const isBreach = ({ code }: Diagnostic): boolean => code === 'boundaries.broken'
  if (reported.some((one) => isBreach(one) && one.severity !== 'gap')) return 'broken'
  if (reported.some(({ severity }) => severity === 'error')) return 'invalid'
  if (isBlind || reported.some(isBreach)) return 'undecided'
  return found.some(isBreach) ? 'excused' : undefined
}

/** Assets count only in a part that has no source file. */
function countFiles({ sets }: BoundaryAnalysis, { node }: Part): number {
  const set = sets.of(node.set)
  const files = new Set(sets.files.filter((file) => set.memberOf(file)))
  if (CODE_WORDS.some((word) => set.words.has(word))) {
    for (const item of sets.code) {
      if (typeof item !== 'string' && set.memberOf(item)) files.add(item.file)
    }
  }
  return files.size || sets.universe.files.filter((file) => set.memberOf(file)).length
}
