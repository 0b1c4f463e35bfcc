import {
  type Definition,
  indexTypeUses,
  overridesOf,
  subtypesOf,
  unresolvedSubtypesOf,
} from '../../graph/index.ts'
import {
  type CodeView,
  type Counted,
  counted,
  describeSite,
  describeSymbol,
  describeUnresolved,
  describeUse,
  type SiteInfo,
  type SymbolInfo,
  type UseInfo,
} from '../describe.ts'
import { describeSubtype, type ImplementationInfo } from '../impact.ts'
import { cap, type Capped } from '../lists.ts'
import { FUNCTION_OR_TYPE, TYPE } from '../lookup/symbols.ts'
import { doubt, section, symbolLine, unresolvedLines, useLines } from './format.ts'
import { choice, optional } from './parameters.ts'
import { forEachSymbol, renderEach, SYMBOL_PARAMETERS } from './symbol-tool.ts'
import { defineTool } from './tool.ts'

interface TypeUsages {
  symbol: SymbolInfo
  uses: Counted<UseInfo>
  unresolved: Capped<SiteInfo>
}

interface Implementer extends ImplementationInfo {
  /** For a type: how it comes by the one that was asked for. */
  clause?: { relation: string; supertype: string; writtenAs: string }
}

interface Implementations {
  symbol: SymbolInfo
  implementations: Counted<Implementer>
  unresolved: Capped<SiteInfo>
}

const ROLES = ['param', 'return', 'field'] as const

export const findTypeUsagesTool = defineTool({
  name: 'find_type_usages',
  summary: 'Where a type stands in a parameter, a result or a field.',
  details:
    'It counts sites, bare or wrapped as in `Option<T>` and `T[]`, each tagged `param`, `return` or `field`. It cannot see inferred types, local variables or casts.',
  parameters: { ...SYMBOL_PARAMETERS, role: optional(choice('Only uses with this tag.', ROLES)) },
  answer: (context, args) =>
    forEachSymbol(context, args, TYPE, (type, limit): TypeUsages => {
      const incoming = indexTypeUses(context.graph)
      const isWanted = ({ site }: { site: { role: string } }): boolean =>
        args.role ? site.role === args.role : site.role !== 'supertype'
      return {
        symbol: describeSymbol(context, type),
        uses: counted(incoming.usesOf(type).filter(isWanted), limit, (use) =>
          describeUse(context, use),
        ),
        unresolved: describeUnresolved(context, incoming.unresolvedLike(type).filter(isWanted)),
      }
    }),
  render: renderEach<TypeUsages>(({ uses, unresolved }) => [
    ...section('uses', uses, useLines),
    ...unresolvedLines('use', unresolved),
  ]),
})

export const findImplementationsTool = defineTool({
  name: 'find_implementations',
  summary: 'The types that implement or extend a type, or the methods that override a method.',
  details:
    'It counts direct and indirect ones, also under an import alias. A clause that spells the name but cannot be resolved is listed apart. It cannot see a type that only has the right shape, or one that a macro derives.',
  parameters: SYMBOL_PARAMETERS,
  answer: (context, args) =>
    forEachSymbol(context, args, FUNCTION_OR_TYPE, (definition, limit): Implementations => ({
      symbol: describeSymbol(context, definition),
      implementations: counted(implementersOf(context, definition), limit, (info) => info),
      unresolved: cap(unresolvedSubtypesOf(context.graph, definition), limit, (clause) =>
        describeSite(context, clause),
      ),
    })),
  render: renderEach<Implementations>(({ implementations, unresolved }) => [
    ...section('implementations', implementations, (items) => items.map(implementerLine)),
    ...unresolvedLines('supertype', unresolved),
  ]),
})

function implementersOf(view: CodeView, definition: Definition): Implementer[] {
  const subtypes = subtypesOf(view.graph, definition).map((subtype) => {
    const { relation, site } = subtype.clause
    const clause = { relation, supertype: subtype.supertype.name, writtenAs: site.name }
    return { ...describeSubtype(view, subtype), clause }
  })
  const overrides = [...overridesOf(view.graph, definition)].map(([method, status]) => ({
    ...describeSymbol(view, method),
    status,
  }))
  return [...subtypes, ...overrides]
}

function implementerLine(implementer: Implementer): string {
  const { clause } = implementer
  if (!clause) return symbolLine(implementer) + doubt(implementer)
  const alias = clause.writtenAs === clause.supertype ? '' : ` (as ${clause.writtenAs})`
  return `${symbolLine(implementer)} ${clause.relation} ${clause.supertype}${alias}${doubt(implementer)}`
}
