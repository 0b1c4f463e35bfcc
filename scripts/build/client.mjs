import { join } from 'node:path'
import { build } from 'vite'
import { dist, root } from '../paths.mjs'

const source = join(root, 'packages/vite-devtools/src/client')
const outDir = join(dist, 'explorer')

/** Builds the explorer's client as one script and one style sheet, which its page inlines. */
export async function buildClient() {
  await build({
    root: source,
    configFile: false,
    logLevel: 'warn',
    build: {
      outDir,
      emptyOutDir: true,
      modulePreload: false,
      cssCodeSplit: false,
      // Older targets would have `light-dark()` rewritten.
      cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
      license: { fileName: 'LICENSES.md' },
      rolldownOptions: {
        input: join(source, 'main.tsx'),
        output: { entryFileNames: 'client.js', assetFileNames: 'client[extname]' },
      },
    },
  })
}
