import { compareText } from '../../diagnostics/index.ts'
import {
  type Definition,
  type Import,
  importsOfSymbol,
  indexCalls,
  indexTypeUses,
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
import type { Capped } from '../lists.ts'
import { ANY_SYMBOL } from '../lookup/symbols.ts'
import { section, unresolvedLines, useLines } from './format.ts'
import { forEachSymbol, renderEach, SYMBOL_PARAMETERS } from './symbol-tool.ts'
import { defineTool } from './tool.ts'

interface References {
  symbol: SymbolInfo
  references: Counted<UseInfo>
  unresolved: Capped<SiteInfo>
}

export const findReferencesTool = defineTool({
  name: 'find_references',
  summary: 'The calls, imports and type uses of a symbol, each tagged.',
  details:
    'It counts sites: `resolved` ones are proven, and at an `ambiguous` one the symbol is only a candidate. It cannot see plain reads of a variable or a field, types inside function bodies, comments or strings.',
  parameters: SYMBOL_PARAMETERS,
  answer: (context, args) =>
    forEachSymbol(context, args, ANY_SYMBOL, (definition, limit) =>
      referencesTo(context, definition, limit),
    ),
  render: renderEach<References>(({ references, unresolved }) => [
    ...section('references', references, useLines),
    ...unresolvedLines('use', unresolved),
  ]),
})

function referencesTo(view: CodeView, definition: Definition, limit: number): References {
  const { graph } = view
  const [calls, typeUses] = [indexCalls(graph), indexTypeUses(graph)]
  const uses = [
    ...importsOfSymbol(graph, definition),
    ...calls.usesOf(definition),
    ...typeUses.usesOf(definition),
  ].sort((a, b) => compareText(a.from.file, b.from.file) || a.site.line - b.site.line)
  const unresolved = [...calls.unresolvedLike(definition), ...typeUses.unresolvedLike(definition)]

  return {
    symbol: describeSymbol(view, definition),
    references: counted(uses, limit, (use): UseInfo =>
      isImport(use)
        ? { ...describeSite(view, use), tag: 'import', status: use.status }
        : describeUse(view, use),
    ),
    unresolved: describeUnresolved(view, unresolved),
  }
}

function isImport(use: { site: object }): use is Import {
  return 'names' in use.site
}
