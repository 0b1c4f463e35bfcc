/**
 * esbuild takes paths to watch only in the result of an `onResolve` or `onLoad` callback, and any
 * result has a cost: a resolved module loses its tsconfig and its package's type, and later plugins
 * are not asked. So the paths join a load that a plugin answers anyway, or follow every plugin.
 */
import type { Snapshot } from '@unplugin-sage/core/project'
import type { BuildOptions, Plugin, PluginBuild } from 'esbuild'
import { PLUGIN_NAME } from '../ids.ts'
import type { Workspace } from '../workspace.ts'

interface WatchLists {
  watchFiles: string[]
  watchDirs: string[]
}

export function watchListsOf({ inputs }: Snapshot): WatchLists {
  return { watchFiles: [...inputs.files], watchDirs: [...inputs.folders] }
}

/** Returns a function that gives the project's inputs on its first call in each build. */
export function inputsOncePerBuild(
  build: PluginBuild,
  workspace: Workspace,
): () => Promise<WatchLists | undefined> {
  let isGiven = false
  build.onStart(() => void (isGiven = false))

  return async () => {
    if (isGiven) return undefined
    isGiven = true
    return watchListsOf(await workspace.project.current())
  }
}

/** Builds may share a plugin, so it is wrapped once, and finds each build by its options. */
const wrapped = new WeakSet<Plugin>()
const workspacesOf = new WeakMap<BuildOptions, Set<Workspace>>()

/** Call it after adding the plugin's own callbacks. */
export function watchInputs(build: PluginBuild, workspace: Workspace): void {
  const options = build.initialOptions
  const plugins = options.plugins ?? []
  const later = plugins.slice(plugins.findIndex(({ name }) => name === PLUGIN_NAME) + 1)
  if (later.length === 0) return addLastCallback(build, workspace)

  // esbuild has copied the list by now, so a plugin cannot be appended to it.
  workspacesOf.set(options, new Set(workspacesOf.get(options)).add(workspace))
  for (const plugin of later.filter((one) => !wrapped.has(one))) wrap(plugin)
}

function wrap(plugin: Plugin): void {
  const setup = plugin.setup.bind(plugin)
  wrapped.add(plugin)
  // Unlike an assignment, this does not throw if the plugin is frozen.
  Reflect.set(plugin, 'setup', async (build: PluginBuild) => {
    const workspaces = [...(workspacesOf.get(build.initialOptions) ?? [])]
    await setup(workspaces.reduce(addingInputsToLoads, build))
    if (plugin !== build.initialOptions.plugins?.at(-1)) return
    for (const workspace of workspaces) addLastCallback(build, workspace)
  })
}

function addingInputsToLoads(build: PluginBuild, workspace: Workspace): PluginBuild {
  const inputsToWatch = inputsOncePerBuild(build, workspace)
  const onLoad: PluginBuild['onLoad'] = (options, callback) =>
    build.onLoad(options, async (args) => {
      const result = await callback(args)
      const inputs = result && (await inputsToWatch())
      if (!inputs) return result
      const watchFiles = inputs.watchFiles.concat(result.watchFiles ?? [])
      return { ...result, watchFiles, watchDirs: inputs.watchDirs.concat(result.watchDirs ?? []) }
    })
  return { ...build, onLoad }
}

/** Its result has no contents, so esbuild goes on to load the file itself. */
function addLastCallback(build: PluginBuild, workspace: Workspace): void {
  build.onLoad({ filter: /./, namespace: 'file' }, inputsOncePerBuild(build, workspace))
}
