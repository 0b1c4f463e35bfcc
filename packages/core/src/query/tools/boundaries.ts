import type { BoundaryAnalysis, CheckedClause } from '../../check/index.ts'
import { plural } from '../../diagnostics/index.ts'
import type { Exception } from '../../graph/index.ts'
import type { Part } from '../../model/index.ts'
import { groupBy } from '../../util/index.ts'
import { analyzeEdit } from '../boundaries/edit.ts'
import {
  clauseText,
  codeIn,
  passesThrough,
  picksCode,
  type Relation,
  relationsOf,
} from '../boundaries/governing.ts'
import { keyOf } from '../boundaries/judge.ts'
import { type QueryContext, requireModel } from '../context.ts'
import { cap, type Capped } from '../lists.ts'
import { findPath } from '../lookup/files.ts'
import { type BreachInfo, chainLines, describeBreach } from './breaches.ts'
import { indent, leftOut, listed, oneLine, paragraphs, placeOf } from './format.ts'
import { type Place, shownPlace } from './model-tool.ts'
import { optional, text } from './parameters.ts'
import { defineTool, limit } from './tool.ts'

interface PartInfo extends Place {
  name: string
  /** As it is written. */
  set: string
  prose?: string
  /** With `each`: the one that holds the file. */
  member?: string
  /** It holds some of the file's functions or classes, and not the file. */
  isPartial?: true
}

interface ClauseInfo extends Place {
  text: string
  /** Only with a file. */
  relations?: Relation[]
  /** Those that the baseline excuses too. With a file, those that begin in it or pass through it. */
  breaches: Capped<BreachInfo & { isBaselined: boolean }>
}

interface BoundaryInfo extends Place {
  name: string
  prose: string
  clauses: ClauseInfo[]
  exceptions: Capped<Place & { reason: string }>
}

interface Governance {
  file?: { path: string; exists: boolean; isSource: boolean; isTest: boolean }
  parts: Capped<PartInfo>
  boundaries: Capped<BoundaryInfo>
}

const NONE = { total: 0, items: [] }

export const boundariesTool = defineTool({
  name: 'get_boundaries',
  summary:
    'The parts that hold a file, and the clauses that bind or protect it; alone, all of them.',
  details:
    "Read it before writing a file, which need not exist yet. It lists today's breaches there, also those in the baseline, and the exceptions. To judge one import or call, ask `can_use`.",
  parameters: { file: optional(text('A file, which need not exist yet.')), limit },
  answer(context, args): Governance {
    const { boundaries: today, languageAt } = requireModel(context)
    if (!today) return { parts: NONE, boundaries: NONE }
    if (args.file === undefined) return describeAll(context, today, undefined, args.limit)

    const { files } = today.sets.universe
    const path = findPath(context, args.file, files)
    const exists = files.includes(path)
    const language = exists ? undefined : languageAt(path)
    const analysis = language ? analyzeEdit(today, { file: path, language }) : today
    const isSource = analysis.sets.universe.graph.files.has(path)
    return {
      file: { path: context.showPath(path), exists, isSource, isTest: today.sets.isTest(path) },
      ...describeAll(context, analysis, path, args.limit),
    }
  },
  render: ({ file, parts, boundaries }) =>
    paragraphs([
      file ? fileLines(file) : [],
      [`parts:${parts.total > 0 ? '' : ' none'}`, ...indent(listed(parts, partLine))],
      ...boundaries.items.map((one) => boundaryLines(one, file?.path)),
      boundaries.total > 0
        ? leftOut(boundaries)
        : [`No boundary ${file ? 'governs it' : 'is declared'}.`],
    ]),
})

function describeAll(
  context: QueryContext,
  analysis: BoundaryAnalysis,
  file: string | undefined,
  limit: number,
): Governance {
  const { model, graph } = analysis.sets.universe
  const isNew = file !== undefined && graph.files.has(file) && !context.graph.files.has(file)
  const isHere = (place: { file?: string }): boolean => file === undefined || place.file === file
  const { diagnostics, baselined } = requireModel(context)
  const reported = new Set(diagnostics.map(keyOf))

  function relations(checked: CheckedClause): Relation[] | undefined {
    if (file === undefined) return undefined
    const direct = relationsOf(checked, file)
    if (direct.length > 0) return direct
    if (isNew) return picksCode(checked.clause) && checked.clause.binds(file) ? ['may bind'] : []
    return passesThrough(checked, file) ? ['passes'] : []
  }

  function describeClause(checked: CheckedClause): ClauseInfo {
    const { clause, findings } = checked
    const breaches = findings
      .map(({ diagnostic }) => diagnostic)
      .filter((one) => isHere(one) || (clause.node.kind !== 'acyclic' && one.related?.some(isHere)))
      .sort((a, b) => Number(isHere(b)) - Number(isHere(a)))
    return {
      text: clauseText(clause),
      ...shownPlace(context, clause.boundary.source.place(clause.node)),
      relations: relations(checked),
      breaches: cap(breaches, limit, (one) => ({
        ...describeBreach(context, one),
        isBaselined: baselined > 0 && !isNew && !reported.has(keyOf(one)),
      })),
    }
  }

  const exceptions = groupBy(analysis.exceptions.filter(isHere), ({ boundary }) => boundary)
  const describeException = ({
    file,
    annotation,
    reason,
  }: Exception): Place & { reason: string } => ({
    ...shownPlace(context, { file, line: annotation.line }),
    reason: oneLine(reason),
  })
  const boundaries = [...groupBy(analysis.clauses, ({ clause }) => clause.boundary)]
    .map(([{ name, source, node }, clauses]) => ({
      name,
      ...shownPlace(context, source.place(node.name)),
      prose: oneLine(node.prose.text),
      clauses: clauses
        .map(describeClause)
        .filter((one) => one.relations?.length !== 0 || one.breaches.total > 0),
      exceptions: cap(exceptions.get(name) ?? [], limit, describeException),
    }))
    .filter((one) => one.clauses.length + one.exceptions.total > 0)
  const parts = [...model.parts.values()].flatMap((part) =>
    describePart(context, analysis, part, file),
  )
  return {
    parts: cap(parts, limit, (one) => one),
    boundaries: cap(boundaries, limit, (one) => one),
  }
}

/** Nothing if it does not hold the file. */
function describePart(
  context: QueryContext,
  { sets }: BoundaryAnalysis,
  { name, source, node }: Part,
  file: string | undefined,
): PartInfo | [] {
  const part = {
    name,
    set: oneLine(source.slice(node.set)),
    prose: node.prose ? oneLine(node.prose.text) : undefined,
    ...shownPlace(context, source.place(node.name)),
  }
  if (file === undefined) return part

  const { memberOf, words } = sets.of(node.set)
  const member = memberOf(file)
  if (member) return { ...part, member: words.has('each') ? member.name : undefined }
  return codeIn(sets.universe.graph, file).some((item) => memberOf(item))
    ? { ...part, isPartial: true }
    : []
}

function fileLines({ path, exists, isSource, isTest }: NonNullable<Governance['file']>): string[] {
  return [
    exists ? path : `${path} (does not exist yet)`,
    ...(isSource ? [] : ['It is an asset, or is left out of the index, so no clause binds it.']),
    ...(isTest ? ['It is a test, so a clause binds it only by naming `tests`.'] : []),
  ]
}

function partLine({ name, set, prose, member, isPartial }: PartInfo): string {
  const tag = isPartial ? 'some of its code' : member && `member ${member}`
  return `${name} = ${set}${tag ? ` [${tag}]` : ''}${prose ? `: ${prose}` : ''}`
}

const RELATIONS: Record<Relation, string> = {
  binds: 'binds it',
  protects: 'protects it',
  permits: 'permits it',
  passes: 'binds code that leads here',
  'may bind': 'may bind its functions',
}

/** Without a file, breaches are only counted: `check` lists them. */
function boundaryLines(boundary: BoundaryInfo, file: string | undefined): string[] {
  function clauseLines(clause: ClauseInfo): string[] {
    const { text, relations = [], breaches } = clause
    const tags = relations.map((one) => RELATIONS[one])
    if (breaches.total > 0) tags.push(plural(breaches.total, 'finding'))
    const details = breaches.items.flatMap((one) => {
      // Of a chain that begins elsewhere, only what stands in the file.
      const own = one.steps.filter((step) => one.file === file || step.file === file)
      const [first, ...steps] = chainLines({ ...one, steps: own })
      return [one.isBaselined ? `${first} [in the baseline]` : first, ...steps]
    })
    return [
      `${text} (${placeOf(clause)})${tags.length > 0 ? ` [${tags.join('; ')}]` : ''}`,
      ...(file !== undefined ? indent([...details, ...leftOut(breaches)]) : []),
    ]
  }
  const { name, prose, clauses, exceptions } = boundary
  return [
    `boundary ${name}: ${prose}`,
    ...indent([
      ...clauses.flatMap(clauseLines),
      ...listed(exceptions, (one) => `exception ${placeOf(one)}: ${one.reason}`),
    ]),
  ]
}
