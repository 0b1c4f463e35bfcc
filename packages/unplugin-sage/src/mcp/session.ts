/** Joins the tools to a project's files, for the command and the server alike. */
import { UsageError } from '@unplugin-sage/core/diagnostics'
import { disk, exists } from '@unplugin-sage/core/host'
import { Project, type ProjectOptions, type Snapshot } from '@unplugin-sage/core/project'
import type { Answer, QueryContext, Tool } from '@unplugin-sage/core/query'
import { pathWithin } from '@unplugin-sage/core/util'
import { relative, resolve } from 'pathe'

export class ToolSession {
  readonly #project: Project
  readonly #folder: string

  /** Paths in questions and answers are relative to `cwd`. */
  constructor(options: Pick<ProjectOptions, 'cwd' | 'onProgress'>) {
    this.#project = new Project({ ...options, purposes: ['checks', 'graph'] })
    this.#folder = disk.realPath(options.cwd)
  }

  /** Looks at the files again for each answer: a watcher would report an edit only some time later. */
  async ask(tool: Tool, args: unknown): Promise<Answer> {
    const answer = tool.prepare(args)
    return answer(await this.refresh())
  }

  async refresh(): Promise<QueryContext> {
    const snapshot = await this.#project.update()
    const { root, graph, diagnostics } = snapshot
    // Without its `include` and `exclude`, the index would hold files that the user left out.
    const fault = diagnostics.find(({ code }) => code === 'project.settings')
    if (fault) {
      throw new UsageError(
        fault.file ? `${fault.file}: ${fault.message}` : fault.message,
        fault.help,
      )
    }

    const folder = this.#folder
    return {
      graph: graph!,
      checks: confine(snapshot),
      showPath: (file) => (folder === root ? file : relative(folder, resolve(root, file)) || '.'),
      resolvePath(path) {
        const given = resolve(folder, path)
        const fromRoot = resolve(root, path)
        return pathWithin(
          root,
          disk.realPath(exists(disk, given) || !exists(disk, fromRoot) ? given : fromRoot),
        )
      },
    }
  }
}

/** The model and the baseline are read through links, and a diagnostic would quote what it found. */
function confine(snapshot: Snapshot): QueryContext['checks'] {
  const { root, modelFiles, diagnostics } = snapshot
  const isOutside = (file: string): boolean =>
    pathWithin(root, disk.realPath(resolve(root, file))) === undefined

  const outside =
    [...modelFiles].find(([path]) => pathWithin(root, path) === undefined)?.[1] ??
    diagnostics.find((one) => one.code === 'project.baseline' && isOutside(one.file ?? ''))?.file
  if (outside === undefined) return snapshot

  const help = "the tools see nothing beyond the project's root; `sage check` has no such limit"
  return new UsageError(`\`${outside}\` lies outside the project`, help)
}
