import { normalize } from 'pathe'
import { graphOf } from '../../../../test/support/graph-cases.ts'
import { createFolder, type Files } from '../../../../test/support/project.ts'
import { UsageError } from '../../src/diagnostics/index.ts'
import { Project } from '../../src/project/index.ts'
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

/** Asks the tools about a project with a model, as it is at the time of each question. */
export function projectTools(files: Files) {
  const root = createFolder(files)
  const project = new Project({ cwd: root, purposes: ['checks', 'graph'], cache: false })

  async function answer(tool: string, args: object) {
    const checks = await project.update()
    const context = { graph: checks.graph!, checks, showPath: String, resolvePath: normalize }
    return findTool(tool).prepare(args)(context)
  }
  return {
    root,
    project,
    text: async (tool: string, args: object = {}) => (await answer(tool, args)).text,
    data: async <Data>(tool: string, args: object = {}) => (await answer(tool, args)).data as Data,
    refusal: (tool: string, args: object) =>
      answer(tool, args).then(
        ({ text }) => `no refusal: ${text}`,
        (error: UsageError) => `${error.message}; ${error.help}`,
      ),
  }
}
