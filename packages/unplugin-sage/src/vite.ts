import { explorerPlugin } from '@unplugin-sage/vite-devtools'
import { createVitePlugin } from 'unplugin'
import type { Plugin } from 'vite'
import { viteAdapter } from './plugin/adapters/vite.ts'
import { overlayDismissalPlugin } from './plugin/dev/overlay-dismissal.ts'
import { createPlugin } from './plugin/index.ts'
import { blindSpotsPlugin } from './plugin/observe/blind-spots.ts'
import type { Options } from './plugin/options.ts'
import { Workspace } from './plugin/workspace.ts'

export type { Options }

export default function sage(options: Options = {}): Plugin[] {
  const workspace = new Workspace(options)
  const adapter = viteAdapter(workspace)
  const checker = createVitePlugin<undefined, false>(() => createPlugin(workspace, adapter))
  const explorer = explorerPlugin(() => workspace.project, workspace.recording)
  return [
    checker(),
    adapter.lastPlugin,
    blindSpotsPlugin(workspace),
    overlayDismissalPlugin(),
    explorer,
  ].flat()
}
