/** Holds the code to the boundaries of a valid model. */
import { type Finding, placeIn } from '../../diagnostics/index.ts'
import * as messages from '../../diagnostics/messages/boundaries.ts'
import { type Exception, importsIn } from '../../graph/index.ts'
import { speaksOfCalls } from '../../model/index.ts'
import { firstTime } from '../../util/index.ts'
import { findProjectFaults, findUnparsedFiles, isLoadedBy } from '../unparsed.ts'
import type { Universe } from './atoms.ts'
import { CallSteps } from './call-steps.ts'
import { Clause } from './clause.ts'
import { checkCycles } from './cycles.ts'
import { EmptySets } from './empty.ts'
import { Exceptions } from './exceptions.ts'
import { checkFlow, type Flow } from './flow.ts'
import { fileOf, type Item } from './items.ts'
import { Sets } from './sets.ts'
import { flowOfExposure, flowOfIndependence, flowsOfLayers, layersOf } from './structure.ts'
import { flowsOfVerb } from './verbs.ts'

export interface BoundaryAnalysis {
  readonly sets: Sets
  /** Each clause, with the files that are held to it. */
  readonly clauses: readonly { readonly clause: Clause; readonly files: ReadonlySet<string> }[]
  /** Those that name a boundary and give a reason. */
  readonly exceptions: readonly Exception[]
  readonly findings: readonly Finding[]
}

interface Outcome {
  /** Absent if the clause is at fault, and was not checked. */
  readonly subjects?: readonly Item[]
  readonly findings: readonly Finding[]
}

/** @sage crate::check::Checks::boundaries */
export function analyzeBoundaries(universe: Universe): BoundaryAnalysis {
  const { model, graph } = universe
  const sets = new Sets(universe)
  const exceptions = new Exceptions(model, graph)
  const scene = { sets, exceptions, calls: new CallSteps(graph, sets.isTest) }
  const empty = new EmptySets(sets)

  const outcomes = [...model.boundaries.values()].flatMap((boundary) =>
    boundary.node.clauses.map((node) => {
      const clause = new Clause(scene, boundary, node)
      const { subjects, findings } = checkClause(clause, empty)
      return {
        clause,
        findings,
        isChecked: subjects !== undefined,
        files: new Set(subjects?.map((one) => fileOf(one)!)),
      }
    }),
  )
  empty.checkParts()

  const unseen = findUnseen(sets, outcomes, exceptions)
  const unchecked = new Set(
    outcomes.flatMap(({ clause, isChecked }) => (isChecked ? [] : clause.boundary.name)),
  )
  const isBlind = unseen.some(({ diagnostic }) => diagnostic.code === 'source.unparsed')
  const findings = [
    ...empty.findings,
    ...outcomes.flatMap((outcome) => outcome.findings),
    ...unseen,
    ...exceptions.findFaults((boundary) => isBlind || unchecked.has(boundary)),
  ]
  return { sets, clauses: outcomes, exceptions: exceptions.valid, findings }
}

function checkClause(clause: Clause, empty: EmptySets): Outcome {
  const { node, boundary, scene } = clause
  const [first, second] = clause.sets
  // An empty set is reported, but the clause still holds of the others.
  const [hasSubject] = node.sets.map((set) => empty.check(boundary.source, set))
  const held = speaksOfCalls(node) ? scene.sets.code : scene.sets.files
  const subjects = held.filter((item) => first.memberOf(item))
  const needsSubject = node.kind !== 'only' && node.kind !== 'layers' && node.kind !== 'exposes'
  if (needsSubject && subjects.length === 0) {
    if (hasSubject) empty.reportEmpty(boundary.source, node.sets[0])
    return { findings: [] }
  }

  const bound = subjects.filter((item) => clause.binds(item))
  const ofFlows = (flows: Flow[]): Outcome => ({
    subjects: flows.flatMap((flow) => flow.subjects),
    findings: flows.flatMap((flow) => checkFlow(clause, flow)),
  })
  switch (node.kind) {
    case 'acyclic':
      return { subjects: bound, findings: checkCycles(clause) }
    case 'belongs':
      return {
        subjects: bound,
        findings: bound
          .filter((file) => !second.memberOf(file))
          .map((file) => misplaced(clause, file as string)),
      }
    case 'exposes':
      return ofFlows([flowOfExposure(clause)])
    case 'independent':
      if (first.isSplit) return ofFlows([flowOfIndependence(clause)])
      return { findings: [clause.invalid(messages.oneMember(clause.textOf(0)))] }
    case 'layers': {
      const file = scene.sets.files.find(
        (one) => clause.binds(one) && layersOf(clause, one).length > 1,
      )
      if (!file) return ofFlows(flowsOfLayers(clause))
      const [upper, lower] = layersOf(clause, file).map((at) => clause.textOf(at))
      return { findings: [clause.invalid(messages.overlappingLayers(file, upper, lower))] }
    }
    default: {
      const flows = flowsOfVerb(clause)
      // `only A` holds all the rest, which may be yet to come.
      if (node.kind === 'only' || flows.some((flow) => flow.subjects.length > 0)) {
        return ofFlows(flows)
      }
      return { findings: [clause.invalid(messages.nothingLeft(clause.textOf(0)))] }
    }
  }
}

function misplaced(clause: Clause, file: string): Finding {
  const fault = messages.misplaced(clause.boundary.name, file, clause.textOf(1))
  return clause.breach(placeIn(file, { line: 1, column: 1 }), fault, 'its place')
}

/** An import such as `./logo.svg` or `./a.css?inline` holds no code. */
const ASSET = /\.(?![cm]?[jt]sx?(?:\?|$)|vue|svelte)[a-z\d]{2,5}(?:\?.*)?$/

/** The gaps for what could not be read or resolved, and may hide a breach. */
function findUnseen(
  sets: Sets,
  all: BoundaryAnalysis['clauses'],
  exceptions: Exceptions,
): Finding[] {
  const { graph } = sets.universe
  const clauses = all.filter(({ clause }) => clause.node.kind !== 'belongs')
  const held = new Set(clauses.flatMap(({ files }) => [...files]))
  const isLoaded = isLoadedBy(graph, held)
  // A file that does not parse may hold any function or class.
  const namesCode = clauses.some(({ clause }) =>
    ['fn', 'class', 'extends', 'decorated', 'rendering'].some((word) =>
      clause.sets[0].words.has(word),
    ),
  )

  const lost = new Map(
    sets.files.flatMap((file) => {
      const imports = importsIn(graph, file).filter(
        ({ link, site }) => link.status === 'unresolved' && !ASSET.test(site.name),
      )
      return imports.length > 0 ? [[file, imports]] : []
    }),
  )
  const isNew = firstTime()
  const unresolved = clauses.flatMap(({ clause, files }) => {
    const { name } = clause.boundary
    const { verb, kind, ignoresTypes } = clause.node
    const countsTypes = !ignoresTypes && kind !== 'acyclic' && (verb ?? 'imports') === 'imports'
    const mayMatter =
      verb === 'loads' || verb === 'reaches'
        ? isLoadedBy(graph, files)
        : (file: string) => files.has(file)
    return [...lost]
      .flatMap(([file, imports]) => (mayMatter(file) ? imports : []))
      .filter(({ isErased }) => countsTypes || !isErased)
      .filter(
        ({ file, site }) =>
          !exceptions.use(name, [{ from: file, site, verb: 'imports' }]) && isNew(site),
      )
      .map(({ file, site }) =>
        clause.breach(placeIn(file, site), messages.unresolvedImport(name, site.name), site.name, {
          severity: 'gap',
        }),
      )
  })

  return [
    ...findUnparsedFiles(
      graph,
      ({ facts: { file } }) => isLoaded(file) || (namesCode && !sets.isTest(file)),
    ),
    ...findProjectFaults(graph, [...held]),
    ...unresolved,
  ]
}
