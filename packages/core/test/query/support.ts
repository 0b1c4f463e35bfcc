import { graphOf } from '../../../../test/support/graph-cases.ts'
import type { Files } from '../../../../test/support/project.ts'
import { UsageError } from '../../src/diagnostics/index.ts'
import { findTool, type QueryContext } from '../../src/query/index.ts'

/** Asks the tools about these files, which have no model. Call it inside a test. */
export async function toolsFor(files: Files) {
  const context: QueryContext = {
    graph: await graphOf(files),
    checks: new UsageError('there is no model'),
    showPath: (file) => file,
    resolvePath: (path) => path,
  }
  const answer = (tool: string, args: unknown) => findTool(tool).prepare(args)(context)

  return {
    graph: context.graph,
    text: (tool: string, args: object = {}) => answer(tool, args).text,
    data: <Data>(tool: string, args: object = {}) => answer(tool, args).data as Data,
    refusal: (tool: string, args: unknown) => {
      try {
        return `no refusal: ${answer(tool, args).text}`
      } catch (error) {
        if (!(error instanceof UsageError)) throw error
        return `${error.message}; ${error.help}`
      }
    },
  }
}

export const lines = (...each: string[]) => `${each.join('\n')}\n`
