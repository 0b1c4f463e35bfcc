import type { Rolldown } from 'vite'
import { DevSession } from '../dev/session.ts'
import { hostOf } from '../host.ts'
import type { Workspace } from '../workspace.ts'
import type { Adapter } from './adapter.ts'
import { buildHooks, deliverToBuild } from './rollup.ts'

export function viteAdapter(workspace: Workspace): Adapter {
  const build = buildHooks(workspace)
  let isServing = false
  let dev: DevSession | undefined

  return {
    virtualPrefix: '\0',

    deliver(loaded, context, id) {
      if (!dev) return deliverToBuild(loaded, context)
      return dev.deliver(
        loaded,
        (context as unknown as Rolldown.PluginContext).environment.name,
        id,
      )
    },

    hooks: {
      vite: {
        configResolved({ root, command, environments, resolve }) {
          isServing = command === 'serve'
          const outputs = Object.values(environments).map(({ build }) => build.outDir)
          workspace.attach(hostOf(root, outputs, resolve.alias))
        },

        // A throw here would keep the dev server from starting; its session shows the faults.
        async buildStart() {
          if (!isServing) await build.buildStart.call(this)
        },

        async buildEnd(error) {
          if (!isServing) await build.buildEnd(error)
        },

        async configureServer(server) {
          dev = new DevSession(server, workspace)
          await dev.start()
        },

        hotUpdate({ file, modules }) {
          return file.endsWith('.sage') ? dev?.hotUpdate(this.environment, modules) : undefined
        },
      },
    },
  }
}
