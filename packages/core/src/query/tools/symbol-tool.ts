/** What the tools that start from a symbol share: one answer for each symbol of the name. */
import type { Definition } from '../../graph/index.ts'
import type { QueryContext } from '../context.ts'
import { MOST_CANDIDATES, type SymbolInfo } from '../describe.ts'
import { cap, type Capped } from '../lists.ts'
import { findSymbols, type Wanted } from '../lookup/symbols.ts'
import { indent, paragraphs, symbolLine } from './format.ts'
import { optional, text } from './parameters.ts'
import { limit } from './tool.ts'

export const SYMBOL_PARAMETERS = {
  symbol: text('`name`, `Owner::name`, `FILE:LINE`, or the id of an anchored unit of the model.'),
  file: optional(text('The file that defines it, to choose among symbols of one name.')),
  limit,
}

export interface Matches<Match> {
  matches: Capped<Match>
}

/** The matches share the limit, so that a common name gets no longer an answer. */
export function forEachSymbol<Match>(
  context: QueryContext,
  args: { symbol: string; file: string | undefined; limit: number },
  wanted: Wanted,
  answer: (definition: Definition, limit: number) => Match,
): Matches<Match> {
  const definitions = findSymbols(context, args, wanted)
  const share = Math.ceil(args.limit / Math.min(definitions.length, MOST_CANDIDATES))
  return { matches: cap(definitions, MOST_CANDIDATES, (definition) => answer(definition, share)) }
}

export function renderEach<Match extends { symbol: SymbolInfo }>(
  linesOf: (match: Match) => string[],
): (data: Matches<Match>) => string[] {
  return ({ matches: { total, items } }) => {
    const shown = total > items.length ? `; these are the first ${items.length}` : ''
    const note = `${total} symbols have this name${shown}. Choose one with \`Owner::name\` or \`FILE:LINE\`.`
    const blocks = items.map((match) => [symbolLine(match.symbol), ...indent(linesOf(match))])
    return paragraphs([total > 1 ? [note] : [], ...blocks])
  }
}
