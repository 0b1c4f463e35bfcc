/** Rollup and Rolldown, and so `vite build`. */
import type { Snapshot } from '@unplugin-sage/core/project'
import { BuildFailure, warningsOf } from '../failure.ts'
import { aliasesIn, type Host, hostOf, withEntries } from '../host.ts'
import type { Loaded } from '../load.ts'
import { type Instrumented, MAY_BE_INSTRUMENTED } from '../observe/instrumenter.ts'
import { lacksModel, type Workspace } from '../workspace.ts'
import type { Adapter, LoadResult } from './adapter.ts'

interface Watcher {
  addWatchFile(path: string): void
}

interface Context extends Watcher {
  warn(warning: { message: string }): void
}

export interface BuildHooks {
  buildStart(this: Context): Promise<void>
  buildEnd(this: unknown, error?: Error): Promise<void>
}

export function rollupAdapter(workspace: Workspace): Adapter {
  const hooks = buildHooks(workspace)
  const options = (config: object): void => workspace.attach(hostIn(config))
  const transform = transformHook(workspace)

  return {
    virtualPrefix: '\0',
    deliver: deliverToBuild,
    hooks: {
      rollup: {
        ...hooks,
        options,
        transform,
        async shouldTransformCachedModule({ id }) {
          const snapshot = await workspace.project.current()
          return workspace.instrumenter.isStale(id, snapshot) || null
        },
      },
      rolldown: { ...hooks, options, transform },
    },
  }
}

interface TransformHook {
  order: 'pre'
  filter: { code: RegExp }
  handler(code: string, id: string, meta?: object): Promise<Instrumented | undefined>
}

/** Annotations are comments, so this must come before any plugin that drops them. */
export function transformHook({ instrumenter }: Workspace): TransformHook {
  return {
    order: 'pre',
    filter: { code: MAY_BE_INSTRUMENTED },
    handler: (code, id, meta?: { ssr?: boolean }) => instrumenter.transform(code, id, meta?.ssr),
  }
}

interface Config {
  cwd?: string
  input?: unknown
  resolve?: { alias?: object }
  output?: Output | Output[]
}

interface Output {
  dir?: string
  file?: string
}

/** Where the output is chosen only after the build, the usual folder is assumed. */
function hostIn({ cwd = process.cwd(), input, resolve, output = {} }: Config): Host {
  const outputs = [output].flat().map(({ dir, file }) => file ?? dir ?? 'dist')
  return withEntries(hostOf(cwd, outputs, aliasesIn(resolve?.alias)), input)
}

export function buildHooks(workspace: Workspace): BuildHooks {
  return {
    async buildStart() {
      workspace.forgetImportedModels()
      for (const message of await workspace.update()) this.warn({ message })

      const snapshot = await workspace.project.current()
      watchInputs(snapshot, this)
      const warnings = warningsOf(snapshot)
      if (warnings.length > 0) this.warn({ message: new BuildFailure(snapshot, warnings).message })
      if (snapshot.failures.length > 0 && !lacksModel(snapshot)) throw new BuildFailure(snapshot)
    },

    async buildEnd(error) {
      const snapshot = await workspace.modelNeverFound()
      if (snapshot && !error) throw new BuildFailure(snapshot)
    },
  }
}

export function deliverToBuild(
  { snapshot, module, isImported }: Loaded,
  context: Watcher,
): LoadResult {
  if (isImported) watchInputs(snapshot, context)
  if (!module) throw new BuildFailure(snapshot)
  return module
}

function watchInputs({ inputs }: Snapshot, watcher: Watcher): void {
  for (const path of [...inputs.files, ...inputs.folders]) watcher.addWatchFile(path)
}
