/** Joins what the linker found for some code's calls with what flows to them. */
import { placeIn } from '../../diagnostics/index.ts'
import { type CallSite, NO_SYMBOL, type Origin, type SymbolLink } from '../../source/index.ts'
import { addTo, groupBy } from '../../util/index.ts'
import { type Definition, definitionIn } from '../definitions.ts'
import type { Call } from '../edge.ts'
import type { Context, Executions } from './contexts.ts'
import { isOfKnownMethod, withPlausible } from './guesses.ts'
import { anonymousDefinition, laterOf, linesOf, siteOf, timingIn } from './sites.ts'
import { EACH, GUESS, MAYBE, type Routine } from './state.ts'
import { type Verdict, verdictsOn } from './verdicts.ts'

/** Gives the definition as it runs in the verdicts' frames. */
export type Enter = (
  definition: Definition,
  verdicts: readonly Pick<Verdict, 'routine' | 'frames' | 'charged' | 'isCharged'>[],
) => Definition

export interface Code {
  readonly from: Definition
  /** The linker's edges. */
  readonly linked: readonly Call[]
  readonly executions: readonly Executions[]
  /** If it is a function without a name. */
  readonly routine?: Routine
}

/** A class is followed by its constructor. */
export function definitionsOf(routine: Routine): Definition[] {
  const { symbol, classSymbol = NO_SYMBOL } = routine.facts
  if (symbol === undefined) return [anonymousDefinition(routine)]
  const symbols =
    classSymbol === NO_SYMBOL || classSymbol === symbol ? [symbol] : [classSymbol, symbol]
  return symbols.map((index) => definitionIn(routine.unit.file.facts, index))
}

export function refine(code: Code, context: Context, enter: Enter): readonly Call[] {
  if (code.executions.length === 0) return code.linked
  const edges = new Map(code.linked.map((edge): [CallSite, Call | undefined] => [edge.site, edge]))
  const references = groupBy(
    code.linked.filter(({ site, status }) => site.kind === 'reference' && status === 'resolved'),
    ({ targets }) => targets[0],
  )
  const handedTo = new Map<Definition, Verdict[]>()
  const added: Call[] = []

  for (const executions of code.executions) {
    const { instruction, routine } = executions
    const index = instruction.op === 'call' ? instruction.site : undefined
    const written = index === undefined ? undefined : routine.unit.file.facts.calls[index]
    const linked = written && edges.get(written)
    const all = verdictsOn(executions, context)

    const kept = linked && executions.isClosed ? keep(linked, all, executions) : linked
    if (linked) edges.set(written!, kept && withEntries(kept, all.filter(isCall), enter))

    const news = all.filter((verdict) => {
      if (verdict.manner === 'linked') return false
      const [target] = definitionsOf(verdict.routine).slice(-1)
      if (isCall(verdict) && kept?.status === 'resolved' && kept.targets.includes(target)) {
        return false
      }
      if (verdict.manner === 'called') return true
      if (references.has(target)) addTo(handedTo, target, verdict)
      // That a function is handed on does not say that it runs at once, as a library's model may.
      if (verdict.manner === 'implied') return !references.has(target) || !verdict.timing
      return !references.has(target) && !isWrittenAt(verdict, executions)
    })
    if (news.length === 0) continue

    const isWhole =
      news.filter(isCall).length ===
      all.filter((one) => isCall(one) && one.manner !== 'linked').length
    const origin = index === undefined ? undefined : routine.unit.file.links.calls[index]?.origin
    const around = code.routine || !written ? timingIn(routine, code.routine) : written.timing
    const groups = groupBy(news, ({ manner, isSure, doubt, timing }) => {
      const certainty = isSure ? 'sure' : doubt === GUESS
      return `${manner === 'handed'} ${certainty} ${laterOf(around, timing)}`
    })
    for (const group of groups.values()) {
      const [first] = group
      const site = siteOf(instruction, routine, !isCall(first), laterOf(around, first.timing))
      const found = edgeOf(code.from, site, group, enter)
      const isOpen =
        instruction.op === 'call' && !(isCall(first) && isOfKnownMethod(instruction, routine))
      const edge = isOpen ? found : withPlausible(found, instruction, routine)
      if (
        edge.targets.length === 0 ||
        (edge.link.byName && origin?.kind === 'standard' && first.manner === 'called')
      ) {
        continue
      }
      added.push({
        ...edge,
        declaration: isCall(first) && !kept ? linked?.declaration : undefined,
        isExhaustive: isWhole && group.every(({ isAlternative }) => isAlternative),
        through: first.manner === 'implied' ? origin : undefined,
      })
    }
  }

  for (const [target, verdicts] of handedTo) {
    for (const edge of references.get(target)!) {
      edges.set(edge.site, withEntries(edge, verdicts, enter))
    }
  }
  const all = [...edges.values(), ...added].filter((edge) => edge !== undefined)
  return added.length > 0 ? all.sort(bySite) : all
}

/** A use of something from outside that has come to a call as a value. */
export interface FlowedUse {
  readonly site: CallSite
  readonly origin: Origin
  readonly isSure: boolean
}

/** Those that the linker has no origin for. */
export function flowedUses(all: readonly Executions[]): FlowedUse[] {
  return all.flatMap(({ instruction, routine, outcomes }) => {
    const index = instruction.op === 'call' ? instruction.site : undefined
    const { facts, links } = routine.unit.file
    if (index !== undefined && links.calls[index]?.origin) return []
    const found = outcomes.flatMap(({ origins }) => origins ?? [])
    if (found.length === 0 || ('end' in instruction && instruction.at === instruction.end)) {
      return []
    }

    const site =
      index === undefined
        ? siteOf(instruction, routine, false, timingIn(routine))
        : facts.calls[index]
    const byName = groupBy(found, ([{ path }]) => path.join('.'))
    const isAlone =
      byName.size === 1 &&
      !outcomes.some(({ runs }) => runs.some(({ manner }) => manner === 'called'))
    return Array.from(byName.values(), (same) => ({
      site,
      origin: same[0][0],
      isSure: same.some(([, doubt]) => doubt === EACH || (isAlone && doubt < MAYBE)),
    }))
  })
}

const isCall = ({ manner }: Verdict): boolean => manner !== 'handed'

export const bySite = ({ site: a }: Call, { site: b }: Call): number =>
  a.line - b.line || a.column - b.column

/** What is left of the linker's edge where the flow knows every callee. */
function keep(linked: Call, all: readonly Verdict[], { outcomes }: Executions): Call | undefined {
  const callees = all.filter(isCall).flatMap(({ routine }) => definitionsOf(routine))

  if (linked.status !== 'resolved') {
    if (callees.length > 0) return undefined
    // A callback of the caller's, or a method of the language's.
    const isOwn = outcomes.some(({ runs }) => runs.some(({ manner }) => manner !== 'handed'))
    return linked.declaration || isOwn ? { ...linked, targets: [] } : undefined
  }

  // The model has its own say on what an annotated symbol runs.
  const [{ symbol, facts, index }] = linked.targets
  const isOverridden =
    symbol.kind === 'method' &&
    symbol.hasBody &&
    callees.every((one) => one.symbol.name === symbol.name)
  // A variable stands in for a function that the linker cannot name.
  const isStandIn = symbol.kind === 'variable' || symbol.kind === 'field'
  const isReplaced =
    (isOverridden || isStandIn) &&
    callees.length > 0 &&
    callees.every((one) => one.symbol !== symbol)
  return isReplaced && !facts.annotations.some((one) => one.symbol === index) ? undefined : linked
}

/** A function that is written in the arguments is part of the code around it. */
function isWrittenAt({ routine: callee }: Verdict, { instruction, routine }: Executions): boolean {
  return callee.parent === routine && 'at' in instruction && callee.facts.at > instruction.at
}

function withEntries(edge: Call, verdicts: readonly Verdict[], enter: Enter): Call {
  if (verdicts.length === 0) return edge
  const byTarget = new Map<Definition, Verdict[]>()
  for (const verdict of verdicts) {
    for (const target of definitionsOf(verdict.routine)) addTo(byTarget, target, verdict)
  }
  const entries = edge.targets.map((one) =>
    byTarget.has(one) ? enter(one, byTarget.get(one)!) : one,
  )
  return entries.every((one, at) => one === edge.targets[at]) ? edge : { ...edge, entries }
}

function edgeOf(
  from: Definition,
  site: CallSite,
  verdicts: readonly Verdict[],
  enter: Enter,
): Call {
  const [{ isSure, doubt }] = verdicts
  const targets = [...new Set(verdicts.flatMap(({ routine }) => definitionsOf(routine)))]
  const status = isSure ? 'resolved' : 'ambiguous'
  const link: SymbolLink = { status, targets, ...(!isSure && doubt === GUESS && { byName: true }) }

  const stores = new Map(
    verdicts.flatMap(({ routine, stored }) => {
      if (!stored) return []
      const place = placeIn(
        stored.unit.file.facts.file,
        linesOf(stored.unit).span(stored.at, stored.end),
      )
      return [[definitionsOf(routine)[0].symbol, place] as const]
    }),
  )
  return withEntries(
    { from, site, link, status, targets, declaration: undefined, stores },
    verdicts,
    enter,
  )
}
