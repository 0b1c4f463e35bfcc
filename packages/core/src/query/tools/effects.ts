import {
  bestChain,
  CallSteps,
  Chains,
  fileOf,
  type Item,
  nameOf,
  type Step,
  writtenSteps,
} from '../../check/index.ts'
import { type Definition, definitionIn, isInTest, membersOf } from '../../graph/index.ts'
import { type Effect, EFFECTS } from '../../model/index.ts'
import { isType, NO_SYMBOL } from '../../source/index.ts'
import { UsageError } from '../../diagnostics/index.ts'
import { memoize } from '../../util/index.ts'
import { codeIn } from '../boundaries/governing.ts'
import type { QueryContext } from '../context.ts'
import { describeSymbol, type SymbolInfo } from '../describe.ts'
import { cap, type Capped } from '../lists.ts'
import { effectsOfItem } from '../lookup/externals.ts'
import { findFile } from '../lookup/files.ts'
import { CODE, isPath } from '../lookup/symbols.ts'
import { indent, listed, placeOf } from './format.ts'
import type { Place } from './model-tool.ts'
import { choice, optional, text } from './parameters.ts'
import { forEachSymbol, type Matches, renderEach, SYMBOL_PARAMETERS } from './symbol-tool.ts'
import { defineTool } from './tool.ts'

interface StepInfo extends Place {
  from: string
  /** Such as `calls` or `hands on`. */
  verb: string
  to: string
  status: 'resolved' | 'ambiguous'
}

interface Effects {
  /** For a file, its top level. */
  symbol: SymbolInfo
  effects: { effect: Effect; status: StepInfo['status']; chain: Capped<StepInfo> }[]
}

export const traceEffectsTool = defineTool({
  name: 'trace_effects',
  summary: 'The effects that a function, a class or a file reaches, each by its shortest chain.',
  details:
    'A proven chain goes before a shorter `ambiguous` one. It cannot see calls made by `eval` or from another language, or the effects of a package that its table does not know.',
  parameters: {
    ...SYMBOL_PARAMETERS,
    symbol: text('`name`, `Owner::name`, `FILE:LINE`, or a file for all the code in it.'),
    effect: optional(choice('Only this effect.', EFFECTS)),
  },
  answer(context, args): Matches<Effects> {
    const { graph } = context
    const effects = args.effect ? [args.effect] : EFFECTS
    if (!isPath(args.symbol)) {
      return forEachSymbol(context, args, CODE, (definition) => {
        const code = isType(definition.symbol)
          ? [definition, ...membersOf(graph, definition)]
          : [definition]
        return {
          symbol: describeSymbol(context, definition),
          effects: trace(context, code, effects, args.limit),
        }
      })
    }

    const { facts } = findFile(context, args.symbol)
    if (facts.error) {
      throw new UsageError(
        `\`${args.symbol}\` does not parse`,
        `line ${facts.error.line}: ${facts.error.message}`,
      )
    }
    const symbol = {
      ...describeSymbol(context, definitionIn(facts, NO_SYMBOL)),
      name: '(all its code)',
    }
    const match = {
      symbol,
      effects: trace(context, codeIn(graph, facts.file), effects, args.limit),
    }
    return { matches: { total: 1, items: [match] } }
  },
  render: renderEach<Effects>(({ effects }) =>
    effects.length === 0
      ? ['no effect found']
      : effects.flatMap(({ effect, status, chain }) => [
          status === 'resolved' ? effect : `${effect} [ambiguous]`,
          ...indent(listed(chain, stepLine)),
        ]),
  ),
})

function trace(
  context: QueryContext,
  code: readonly Item[],
  effects: readonly Effect[],
  limit: number,
): Effects['effects'] {
  const calls = new CallSteps(context.graph, (item) => isInTest(item as Definition))
  const first = code.flatMap((item) => calls.from(item))
  const effectsOf = memoize(effectsOfItem)

  return effects.flatMap((effect) => {
    const chains = new Chains(first, {
      stepsFrom: calls.from,
      isTarget: (item) => effectsOf(item).includes(effect),
      isExcused: () => false,
    })
    const best = bestChain(first.map((step) => chains.from(step)))
    if (!best) return []
    const status = best.some(({ doubt }: Step) => doubt) ? 'ambiguous' : 'resolved'
    const chain = cap(writtenSteps(best), limit, ({ link, to, isCertain }): StepInfo => ({
      file: context.showPath(fileOf(link.from)!),
      line: link.site.line,
      from: nameOf(link.from),
      verb: link.verb,
      to,
      status: isCertain ? 'resolved' : 'ambiguous',
    }))
    return { effect, status, chain }
  })
}

function stepLine(step: StepInfo): string {
  const { from, verb, to, status } = step
  return `${placeOf(step)}: ${from} ${status === 'resolved' ? '' : 'perhaps '}${verb} ${to}`
}
