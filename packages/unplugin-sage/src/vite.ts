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
  const checker = createVitePlugin<undefined, false>(() =>
    createPlugin(workspace, viteAdapter(workspace)),
  )
  const explorer = explorerPlugin(() => workspace.project, workspace.recording)
  return [checker(), blindSpotsPlugin(workspace), overlayDismissalPlugin(), explorer].flat()
}
