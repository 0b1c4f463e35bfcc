import { createRspackPlugin } from 'unplugin'
import { webpackAdapter } from './plugin/adapters/webpack.ts'
import { pluginFactory } from './plugin/index.ts'
import type { Options } from './plugin/options.ts'

export type { Options }

const sage = createRspackPlugin<Options | undefined, false>(pluginFactory(webpackAdapter))

export default sage
