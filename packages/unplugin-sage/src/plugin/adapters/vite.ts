import type { Rolldown } from 'vite'
import { DevSession } from '../dev/session.ts'
import { vitestHooks } from '../dev/vitest.ts'
import { hostOf } from '../host.ts'
import { HOOKS_ID, RUNTIME_ENTRY } from '../ids.ts'
import type { Workspace } from '../workspace.ts'
import type { Adapter } from './adapter.ts'
import { buildHooks, deliverToBuild, transformHook } from './rollup.ts'

export function viteAdapter(workspace: Workspace): Adapter {
  const build = buildHooks(workspace)
  // On a restart, one plugin may serve the new server before the old one closes.
  const sessions = new WeakMap<object, DevSession>()
  let isServing = false
  let dev: DevSession | undefined

  return {
    virtualPrefix: '\0',

    // The contracts then come with it, and Vite finds no new dependency to reload the page for.
    alias: (id) => (isServing && id === RUNTIME_ENTRY ? HOOKS_ID : id),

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
        // For our own tests and benchmark. It is not public.
        api: { recording: workspace.recording },

        configResolved({ root, command, environments, resolve }) {
          isServing = command === 'serve'
          const outputs = Object.values(environments).map(({ build }) => build.outDir)
          workspace.instrumenter.serving = undefined
          workspace.attach(hostOf(root, outputs, resolve.alias))
        },

        transform: transformHook(workspace),

        ...vitestHooks(workspace),

        // A throw here would keep the dev server from starting; its session shows the faults.
        async buildStart() {
          if (!isServing) await build.buildStart.call(this)
        },

        async buildEnd(error) {
          if (!isServing) await build.buildEnd(error)
        },

        async configureServer(server) {
          dev = new DevSession(server, workspace)
          sessions.set(server.config, dev)
          await dev.start()
        },

        closeBundle() {
          sessions.get(this.environment.getTopLevelConfig())?.close()
        },

        hotUpdate({ file, modules }) {
          return file.endsWith('.sage') ? dev?.hotUpdate(this.environment, modules) : undefined
        },
      },
    },
  }
}
