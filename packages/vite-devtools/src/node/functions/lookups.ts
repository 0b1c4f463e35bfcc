import { type Definition, definitionIn, definitionsIn, idOf } from '@unplugin-sage/core/graph'
import type { Snapshot } from '@unplugin-sage/core/project'
import { judgeNewCall } from '@unplugin-sage/core/query'
import { type CodeGraph, NO_SYMBOL } from '@unplugin-sage/core/source'
import { cached } from '@unplugin-sage/core/util'
import type { SourceFunction } from '../../shared/code.ts'
import { type CallMap, type Functions, functionsIn } from '../../shared/functions/call-map.ts'
import { CALL_MAP_PATH, FUNCTION_LOOKUPS } from '../../shared/functions/lookups.ts'
import type { Lookups, Messages } from '../../shared/protocol.ts'
import { type Host, shownFiles } from '../host.ts'
import { snapshotOnScreen } from '../last-good.ts'
import { mapCalls } from './call-map.ts'
import { faultsIn } from './faults.ts'

/** Each pair is a whole check of the boundaries. */
const MOST_PAIRS = 4

const mapsOf = cached((host: Host) =>
  cached((snapshot: Snapshot): CallMap | undefined => {
    const { graph, results } = snapshot
    const isCurrent = results.model === 'failed'
    return graph && { ...mapCalls(snapshot, graph, shownFiles(host, snapshot)), isCurrent }
  }),
)

/** Only the last good snapshot knows which function is which operation of a stale model. */
async function snapshotOf({ project }: Host): Promise<Snapshot> {
  const current = await project.currentWithGraph()
  const onScreen = snapshotOnScreen(project, current)
  return onScreen.code ? onScreen : current
}

function served<Params, Answer>(answer: (functions: Functions, params: Params) => Answer) {
  return async (host: Host, params: Params): Promise<Answer | undefined> => {
    const map = mapsOf(host)(await snapshotOf(host))
    return map && answer(functionsIn(map), params)
  }
}

export const SERVED_FUNCTION_LOOKUPS = {
  functions: served(FUNCTION_LOOKUPS.functions),
  reach: served(FUNCTION_LOOKUPS.reach),
  calls: served(FUNCTION_LOOKUPS.calls),
  newCall: judgeCall,
}

export async function answersAboutFunctions(host: Host): Promise<Messages['answers']> {
  const map = mapsOf(host)(await snapshotOf(host))
  return map ? [[CALL_MAP_PATH, map]] : []
}

async function judgeCall(
  host: Host,
  ends: Partial<Lookups['newCall']['params']>,
): Promise<Lookups['newCall']['answer'] | undefined> {
  const snapshot = await snapshotOf(host)
  const { graph, boundaries } = snapshot
  const map = mapsOf(host)(snapshot)
  if (!graph || !map || !boundaries) return undefined

  const functions = functionsIn(map)
  const [callers, callees] = [ends.from, ends.to].map((id) =>
    functions.find(id).flatMap((node) => definitionOf(graph, functions.describe(node)) ?? []),
  )
  if (callers.length === 0 || callees.length === 0) return undefined

  const isShown = shownFiles(host, snapshot)
  const context = { graph, checks: snapshot, showPath: String, resolvePath: String }
  const pairs = callers
    .flatMap((caller) => callees.map((callee) => [caller, callee]))
    .slice(0, MOST_PAIRS)
  const added = pairs
    .flatMap(([caller, callee]) => judgeNewCall(context, caller, callee))
    .filter(({ boundary, severity }) => boundary !== undefined || severity !== 'gap')
    .map(({ boundary, code, severity, message, related = [] }) => ({
      boundary,
      isCertain: severity !== 'gap',
      // A message names the functions along its chain.
      message: related.every(({ file }) => isShown(file)) ? message : code,
    }))
  // A call through an import that is there already adds no breach, and is no better for that.
  const standing = pairs
    .flatMap(([caller, callee]) => faultsIn(snapshot).ofImport(caller.file, callee.file) ?? [])
    .filter(
      ({ isBoundary, rule }) => isBoundary && !added.some(({ boundary }) => boundary === rule),
    )
    .map(({ rule, excusedBy }) => ({
      boundary: rule,
      isCertain: true,
      message: `the import that it needs does so already${excusedBy ? `, excused by ${excusedBy}` : ''}`,
    }))
  return [...added, ...standing]
}

function definitionOf(graph: CodeGraph, { file, id }: SourceFunction): Definition | undefined {
  const { facts } = graph.files.get(file)!
  return [definitionIn(facts, NO_SYMBOL), ...definitionsIn(facts)].find((one) => idOf(one) === id)
}
