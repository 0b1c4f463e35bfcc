import { renderExploration } from '../explore/exploration.ts'
import { defaultBudget, explore } from '../explore/explore.ts'
import { integer, optional, text } from './parameters.ts'
import { defineTool } from './tool.ts'

export const exploreTool = defineTool({
  name: 'explore',
  summary:
    'The source that answers a question, with its call paths and contracts, within a budget.',
  details:
    'Lines are numbered and verbatim, `…` marks a gap, and the end says what was left out. Symbols that the question names come first, and whole if they fit. It matches words and follows calls: it cannot see synonyms, so use the terms of the code.',
  parameters: {
    query: text('A question, or the names of some symbols.'),
    budget: optional(
      integer(
        "The most characters to send. By default 13,000 to 24,000, by the project's size.",
        1000,
        200_000,
      ),
    ),
  },
  answer: (context, { query, budget }) =>
    explore(context, query, budget ?? defaultBudget(context.graph)),
  render: renderExploration,
})
