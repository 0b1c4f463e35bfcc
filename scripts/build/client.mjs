import { join } from 'node:path'
import { build } from 'vite'
import { dist, root } from '../paths.mjs'

const source = join(root, 'packages/vite-devtools/src/client')
const outDir = join(dist, 'explorer')

/** Builds the explorer's client twice: as one script for an export, and in parts for a server. */
export async function buildClient() {
  await buildAs({ entryFileNames: 'client.js', codeSplitting: false })
  await buildAs({ entryFileNames: 'scripts/main.js', chunkFileNames: 'scripts/[name]-[hash].js' })
}

function buildAs(output) {
  return build({
    root: source,
    base: './',
    configFile: false,
    logLevel: 'warn',
    resolve: { alias: { entities: join(source, 'ui/entities.ts') } },
    build: {
      outDir,
      emptyOutDir: false,
      modulePreload: false,
      cssCodeSplit: false,
      // Older targets would have `light-dark()` rewritten.
      cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
      license: { fileName: 'LICENSES.md' },
      rolldownOptions: {
        input: join(source, 'main.tsx'),
        output: { ...output, assetFileNames: 'client[extname]' },
      },
    },
  })
}
