import { compareText } from '../../diagnostics/index.ts'
import { type Definition, definitionsIn, isInTest } from '../../graph/index.ts'
import {
  CALLABLE_KINDS,
  isCallable,
  isType,
  type SymbolKind,
  TYPE_KINDS,
} from '../../source/index.ts'
import { cap } from '../lists.ts'
import { findScope } from '../lookup/files.ts'
import { nearestNames, suggest } from '../lookup/nearest.ts'
import { compilePattern } from '../lookup/pattern.ts'
import { describeDeclaration } from '../signature.ts'
import { leftOut, symbolLine } from './format.ts'
import { choice, optional, text } from './parameters.ts'
import { defineTool, limit, type Tool } from './tool.ts'

interface Search {
  name: string
  summary: string
  kinds: readonly SymbolKind[]
  accepts(this: void, definition: Definition): boolean
}

const LANGUAGES = ['typescript', 'rust', 'python'] as const

export const searchFunctionsTool = searchTool({
  name: 'search_functions',
  summary: 'Functions, methods and named closures, by a pattern of their name.',
  kinds: CALLABLE_KINDS,
  accepts: ({ symbol }) => isCallable(symbol),
})

export const searchStructsTool = searchTool({
  name: 'search_structs',
  summary:
    'Classes, interfaces, structs, traits, enums and type aliases, by a pattern of their name.',
  kinds: TYPE_KINDS,
  accepts: ({ symbol }) => isType(symbol),
})

function searchTool({ name, summary, kinds, accepts }: Search): Tool {
  return defineTool({
    name,
    summary,
    details:
      'Exact names come first and tests last. It cannot see what has no name, what a macro generates, or dependencies.',
    parameters: {
      pattern: text(
        'Part of a name in any case, or a glob such as `get*`. `|` separates choices, and with `::` it is matched against `Owner::name`.',
      ),
      language: optional(
        choice('Only this language; `typescript` includes JavaScript.', LANGUAGES),
      ),
      owner: optional(text('Only members of the type, object or factory of this name.')),
      kind: optional(choice('Only this kind.', kinds)),
      path: optional(text('Only this folder or file.')),
      limit,
    },
    answer(context, { pattern, language, owner, kind, path, limit }) {
      const candidates = findScope(context, path)
        .files.filter(({ facts }) => !language || facts.language === language)
        .flatMap(({ facts }) => definitionsIn(facts).filter(accepts))
        .filter(
          ({ symbol }) => (!kind || symbol.kind === kind) && (!owner || symbol.owner === owner),
        )

      const nameOf = (one: Definition): string =>
        pattern.includes('::') ? one.name : one.symbol.name
      const matches = compilePattern(pattern)
      const rankOf = (one: Definition): number =>
        2 * Number(isInTest(one)) + Number(nameOf(one).toLowerCase() !== pattern.toLowerCase())
      const found = candidates
        .filter((one) => matches(nameOf(one)))
        .map((definition) => ({ definition, rank: rankOf(definition) }))
        .sort((a, b) => a.rank - b.rank || compareText(a.definition.name, b.definition.name))

      return {
        symbols: cap(found, limit, ({ definition }) => describeDeclaration(context, definition)),
        nearest: found.length > 0 ? [] : nearestNames(pattern, candidates.map(nameOf)),
      }
    },
    render({ symbols, nearest }) {
      if (symbols.total === 0) {
        return [`Nothing matches; ${suggest(nearest, 'try less of the name, or fewer filters.')}`]
      }
      return [
        ...symbols.items.flatMap((symbol) => [symbolLine(symbol), `  ${symbol.signature}`]),
        ...leftOut(symbols),
      ]
    },
  })
}
