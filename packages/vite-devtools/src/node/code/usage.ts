/** The real callers of a unit's code, and what a change to it touches. */
import type { Anchor, CodeAnalysis } from '@unplugin-sage/core/check'
import { definitionAt, idOf } from '@unplugin-sage/core/graph'
import type { Unit } from '@unplugin-sage/core/model'
import {
  analyzeImpact,
  type CodeView,
  type Counted,
  findCallers,
  type Impact,
  type SymbolInfo,
} from '@unplugin-sage/core/query'
import { isCallable } from '@unplugin-sage/core/source'
import { cached } from '@unplugin-sage/core/util'
import type { CallerSite, CodeSymbol, ImpactOnCode, Usage } from '../../shared/code.ts'
import type { FileFilter } from '../host.ts'
import { positionOf } from './excerpt.ts'

export interface UsageOptions {
  readonly isShown: FileFilter
  /** The most items of each list. */
  readonly limit: number
  readonly withImpact: boolean
}

/** From the id of each anchored definition to that of its unit. */
const indexUnits = cached(({ graph, correspondence }: CodeAnalysis) => {
  const anchors = correspondence.anchors.filter(({ symbol }) => symbol)
  return new Map(anchors.map((anchor) => [idOf(definitionAt(graph, anchor)), anchor.unit.id]))
})

/** One for each symbol that is anchored to the unit. They are never merged. */
export function describeUsage(code: CodeAnalysis, unit: Unit, options: UsageOptions): Usage[] {
  return code.correspondence
    .anchorsOf(unit)
    .filter(({ symbol, file }) => symbol && options.isShown(file))
    .map((anchor) => usageOf(code, anchor, options))
}

function usageOf(code: CodeAnalysis, anchor: Anchor, options: UsageOptions): Usage {
  const { isShown, limit, withImpact } = options
  const view: CodeView = { graph: code.graph, showPath: (file) => file, showsIds: true }
  const { symbol, calls, unresolved } = findCallers(view, anchor, limit)

  const sites = shown(calls, isShown, (use): CallerSite => {
    const { tag, status, through } = use
    const from = symbolOf(code, use.from)
    return { ...positionOf(use), code: use.code, tag, status, through, from }
  })
  return {
    symbol: symbolOf(code, symbol),
    calls: isCallable(anchor.symbol!) ? sites : undefined,
    unresolvedCalls: unresolved.total,
    impact: withImpact ? impactOf(code, analyzeImpact(view, anchor, limit), isShown) : undefined,
  }
}

function impactOf(code: CodeAnalysis, impact: Impact, isShown: FileFilter): ImpactOnCode {
  return {
    callers: shown(impact.callers, isShown, (caller) => ({
      ...symbolOf(code, caller),
      depth: caller.depth,
      status: caller.status,
    })),
    implementations: shown(impact.implementations, isShown, (one) => ({
      ...symbolOf(code, one),
      status: one.status,
    })),
    typeUses: shown(impact.typeUses, isShown, (use) => ({
      ...symbolOf(code, use.from),
      ...positionOf(use),
      status: use.status,
    })),
    files: shown(impact.files, isShown, (file) => file),
    tests: shown(impact.tests, isShown, (file) => file),
  }
}

function symbolOf(code: CodeAnalysis, { id = '', name, file, line }: SymbolInfo): CodeSymbol {
  return { name, file, line, column: 1, unit: indexUnits(code).get(id) }
}

/** Leaves out the items in files that may not be served, and keeps the counts. */
function shown<Item extends { file: string }, Described>(
  list: Counted<Item>,
  isShown: FileFilter,
  describe: (item: Item) => Described,
): Counted<Described> {
  return { ...list, items: list.items.filter(({ file }) => isShown(file)).map(describe) }
}
