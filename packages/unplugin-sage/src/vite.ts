import { createVitePlugin } from 'unplugin'
import { viteAdapter } from './plugin/adapters/vite.ts'
import { pluginFactory } from './plugin/index.ts'
import type { Options } from './plugin/options.ts'

export type { Options }

const sage = createVitePlugin<Options | undefined, false>(pluginFactory(viteAdapter))

export default sage
