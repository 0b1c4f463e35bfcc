/** Adds to a model, which may be empty, what the code has and it lacks. It changes no file. */
import { analyzeCode, type CrateFolders, mapFilesToCrates } from '../check/index.ts'
import { compareText, UsageError } from '../diagnostics/index.ts'
import { type Model, resolveModel } from '../model/index.ts'
import { parseFile } from '../syntax/index.ts'
import { isWithin } from '../util/index.ts'
import {
  type AnchoredPlan,
  anchorPlan,
  type AnnotatedFile,
  type LeftOut,
} from './annotate/anchor-plan.ts'
import type { Extract } from './annotate/annotate.ts'
import {
  addClauses,
  type AddedClause,
  chooseClauses,
  describeClauses,
  type Refusal,
} from './clauses.ts'
import { draftDependencies, withinDependencies } from './dependencies.ts'
import { addUnits } from './edit/add-units.ts'
import { type Entry, type EntryKind, withDescendants } from './plan/outline.ts'
import { missingClaims } from './plan/packages.ts'
import type { PlanOptions } from './plan/plan.ts'
import { isHandwrittenSource, isWanted } from './plan/selection.ts'

export interface DraftOptions extends PlanOptions {
  /** Root-relative. New crates get their folders here. */
  readonly modelFolder: string
  /** Source files that must not be changed. */
  readonly untouchable: readonly string[]
  readonly extract: Extract
  /** Whether the rule `imports.declared` is on. */
  readonly holdsImports: boolean
}

export interface Draft {
  /** Valid, and with all that is new. */
  readonly model: Model
  readonly units: readonly { readonly kind: EntryKind; readonly id: string }[]
  readonly clauses: readonly AddedClause[]
  readonly refusals: readonly Refusal[]
  /** The source files that lack annotations, and their text with them. */
  readonly annotated: readonly AnnotatedFile[]
  /** What the `crates` setting lacks. Where it cannot be added to, their files are left out. */
  readonly claims: ReadonlyMap<string, readonly string[]>
  readonly leftOut: readonly LeftOut[]
}

/**
 * Adds the code's new units to the model, and the clauses that their calls need.
 * @sage crate::draft::Drafter::draft
 */
export function draftModel(options: DraftOptions): Draft {
  const { model: earlier, graph, canClaim, untouchable, holdsImports } = options
  const whole = draftUnits(options, untouchable)
  const { claims } = whole
  const unclaimable = canClaim ? [] : [...claims.values()].flat()
  const unclaimed = anchoredFiles(whole.plan).filter((file) =>
    unclaimable.some((folder) => isWithin(file, folder)),
  )
  const { plan, model } =
    unclaimed.length > 0 ? draftUnits(options, [...untouchable, ...unclaimed]) : whole

  const files = new Map(graph.files)
  for (const { after } of plan.annotated) files.set(after.facts.file, after)
  const crates = canClaim ? withClaims(options.crates, claims) : options.crates
  const crateOf = mapFilesToCrates(model, graph.manifests, crates)
  const { calls } = analyzeCode(model, { ...graph, files }, crateOf).written
  const wanted = holdsImports ? withinDependencies(earlier, calls) : calls
  const dependencies = holdsImports ? draftDependencies(earlier, graph, crateOf, crates) : undefined
  const allClaims = new Map(claims)
  for (const [name, paths] of dependencies?.claims ?? []) {
    allClaims.set(name, [...(claims.get(name) ?? []), ...paths])
  }
  const { clauses, refusals } = chooseClauses(model, wanted, calls)

  return {
    model: validModel(addClauses(model, clauses, dependencies?.imported)),
    units: plan.outline.entries().filter(({ unit }) => !unit),
    clauses: describeClauses(earlier, clauses),
    refusals,
    annotated: inOrderOfFiles(plan.annotated),
    claims: allClaims,
    leftOut: [
      ...unparsedFiles(options),
      ...plan.leftOut,
      ...unclaimed.map((file): LeftOut => ({ file, reason: 'unclaimed' })),
    ],
  }
}

/** Annotates the code of the units that the model has, and leaves the model as it is. */
export function draftAnnotations(options: DraftOptions): Draft {
  const plan = anchorPlan(options, options.untouchable, holdsModelledCode)
  return {
    model: options.model,
    units: [],
    clauses: [],
    refusals: [],
    annotated: inOrderOfFiles(plan.annotated),
    claims: new Map(),
    leftOut: [...unparsedFiles(options), ...plan.leftOut],
  }
}

/** A marker alone would start the check of a crate in which nothing else is anchored. */
function holdsModelledCode(entry: Entry): boolean {
  return withDescendants(entry).some(
    ({ unit, sites }) => unit && sites.some(({ symbol }) => symbol),
  )
}

function withClaims(crates: CrateFolders = {}, claims: Draft['claims']): CrateFolders {
  const all = new Map(Object.entries(crates))
  for (const [name, paths] of claims) all.set(name, [all.get(name) ?? [], paths].flat())
  return Object.fromEntries(all)
}

function draftUnits(
  options: DraftOptions,
  excluded: readonly string[],
): { plan: AnchoredPlan; model: Model; claims: Draft['claims'] } {
  const plan = anchorPlan(options, excluded, () => true)
  const model = validModel(addUnits(options.model, plan.outline, options.modelFolder))
  const claims = missingClaims({ ...options, model }, plan.packages, anchoredFiles(plan))
  return { plan, model, claims }
}

function anchoredFiles({ outline }: AnchoredPlan): string[] {
  return [...new Set(outline.entries().flatMap(({ sites }) => sites.map(({ file }) => file)))]
}

function validModel(texts: ReadonlyMap<string, string>): Model {
  const { model, diagnostics } = resolveModel(
    [...texts].map(([file, text]) => parseFile(file, text)),
  )
  if (diagnostics.length === 0) return model

  const [{ message, file }] = diagnostics
  throw new UsageError(
    `nothing was written, because the additions would break ${file ?? 'the model'}: ${message}`,
    'add that part by hand, or name the folders that do not hold it',
  )
}

function unparsedFiles({ graph, folders }: DraftOptions): LeftOut[] {
  return [...graph.files]
    .filter(([file, indexed]) => indexed.facts.error && isHandwrittenSource(indexed, file))
    .filter(([file]) => isWanted(file, folders))
    .map(([file]) => ({ file, reason: 'unparsed' }))
}

function inOrderOfFiles(files: readonly AnnotatedFile[]): AnnotatedFile[] {
  return files.toSorted((a, b) => compareText(a.before.facts.file, b.before.facts.file))
}
