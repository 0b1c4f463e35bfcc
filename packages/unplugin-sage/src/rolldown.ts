import { createRolldownPlugin } from 'unplugin'
import { rollupAdapter } from './plugin/adapters/rollup.ts'
import { pluginFactory } from './plugin/index.ts'
import type { Options } from './plugin/options.ts'

export type { Options }

const sage = createRolldownPlugin<Options | undefined, false>(pluginFactory(rollupAdapter))

export default sage
