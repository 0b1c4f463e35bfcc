import { createEsbuildPlugin } from 'unplugin'
import { esbuildAdapter } from './plugin/adapters/esbuild.ts'
import { pluginFactory } from './plugin/index.ts'
import type { Options } from './plugin/options.ts'

export type { Options }

const sage = createEsbuildPlugin<Options | undefined, false>(pluginFactory(esbuildAdapter))

export default sage
