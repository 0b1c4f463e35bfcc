/** Joins the tools to a project's files, for the command and the server alike. */
import { existsSync } from 'node:fs'
import { UsageError } from '@unplugin-sage/core/diagnostics'
import { Project, type ProjectOptions, realPath, type Snapshot } from '@unplugin-sage/core/project'
import type { Answer, QueryContext, Tool } from '@unplugin-sage/core/query'
import { isAbsolute, relative, resolve } from 'pathe'

export class ToolSession {
  readonly #project: Project
  readonly #folder: string
  #queue: Promise<unknown> = Promise.resolve()

  /** Paths in questions and answers are relative to `cwd`. */
  constructor(options: Pick<ProjectOptions, 'cwd' | 'onProgress'>) {
    this.#project = new Project(options)
    this.#folder = realPath(options.cwd)
  }

  /** Looks at the files again for each answer: a watcher would report an edit only some time later. */
  async ask(tool: Tool, args: unknown): Promise<Answer> {
    const answer = tool.prepare(args)
    return answer(await this.refresh())
  }

  /** Calls take turns, so that each gets a snapshot and a graph of the same moment. */
  refresh(): Promise<QueryContext> {
    const context = this.#queue.then(() => this.#readContext())
    this.#queue = context.catch(() => {})
    return context
  }

  async #readContext(): Promise<QueryContext> {
    const snapshot = await this.#project.update()
    // Without its `include` and `exclude`, the index would hold files that the user left out.
    const fault = snapshot.diagnostics.find(({ code }) => code === 'project.settings')
    if (fault) {
      throw new UsageError(
        fault.file ? `${fault.file}: ${fault.message}` : fault.message,
        fault.help,
      )
    }

    const { root } = snapshot
    const folder = this.#folder
    return {
      graph: await this.#project.graph(),
      checks: confine(snapshot),
      showPath: (file) => (folder === root ? file : relative(folder, resolve(root, file)) || '.'),
      resolvePath(path) {
        const given = resolve(folder, path)
        const fromRoot = resolve(root, path)
        return within(root, realPath(existsSync(given) || !existsSync(fromRoot) ? given : fromRoot))
      },
    }
  }
}

/** The model and the baseline are read through links, and a diagnostic would quote what it found. */
function confine(snapshot: Snapshot): QueryContext['checks'] {
  const { root, modelFiles, diagnostics } = snapshot
  const isOutside = (file: string): boolean =>
    within(root, realPath(resolve(root, file))) === undefined

  const outside =
    [...modelFiles].find(([path]) => within(root, path) === undefined)?.[1] ??
    diagnostics.find((one) => one.code === 'project.baseline' && isOutside(one.file ?? ''))?.file
  if (outside === undefined) return snapshot

  const help = "the tools see nothing beyond the project's root; `sage check` has no such limit"
  return new UsageError(`\`${outside}\` lies outside the project`, help)
}

function within(root: string, path: string): string | undefined {
  const inside = relative(root, path)
  return inside === '..' || inside.startsWith('../') || isAbsolute(inside) ? undefined : inside
}
