import { flowStopped } from '../../diagnostics/index.ts'
import { stoppedFlows } from '../../graph/index.ts'
import { type Checks, checksOf, type QueryContext } from '../context.ts'
import { DEFAULT_LIMIT } from '../describe.ts'
import {
  type Arguments,
  checkArguments,
  integer,
  type Parameters,
  withDefault,
} from './parameters.ts'

export interface Answer {
  /** Plain JSON. */
  readonly data: object
  /** The same for a reader, with no final line break. */
  readonly text: string
  /** From a tool that gives a verdict: what it rests on, whatever the filters. */
  readonly checks?: Checks
}

export interface Tool {
  readonly name: string
  /** One sentence. */
  readonly summary: string
  /** What its numbers mean, and what it cannot see. */
  readonly details: string
  readonly parameters: Parameters
  /** Checks the arguments, before anything is indexed for them. Both steps throw `UsageError`s. */
  prepare(given: unknown): (context: QueryContext) => Answer
}

interface ToolParts<Given extends Parameters, Data> extends Omit<Tool, 'prepare'> {
  readonly parameters: Given
  readonly givesVerdict?: boolean
  answer(this: void, context: QueryContext, args: Arguments<Given>): Data
  render(this: void, data: Data): string[]
}

// oxlint-disable-next-line no-control-regex -- these would act on a terminal instead of showing
const CONTROL = /[\0-\x08\v-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g

export function defineTool<Given extends Parameters, Data extends object>({
  answer,
  render,
  givesVerdict,
  ...tool
}: ToolParts<Given, Data>): Tool {
  return {
    ...tool,
    prepare(given) {
      const args = checkArguments(tool.name, tool.parameters, given)
      return (context) => {
        const found = answer(context, args)
        const warning = stoppedFlows(context.graph).size > 0 ? flowStopped.message : undefined
        const data = warning ? { ...found, warning } : found
        const lines = warning ? [...render(found), '', `warning: ${warning}`] : render(found)
        const text = lines.join('\n').replace(CONTROL, '\ufffd')
        return { data, text, checks: givesVerdict ? checksOf(context) : undefined }
      }
    },
  }
}

export const limit = withDefault(
  DEFAULT_LIMIT,
  integer('The most entries of each list. Totals are always whole.', 1, 10_000),
)
