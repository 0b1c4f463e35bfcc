import { randomUUID } from 'node:crypto'
import { isAbsolute, join } from 'node:path'
import { cpSync, rmSync } from 'node:fs'
import { build } from 'rolldown'
import { root } from '../../scripts/paths.mjs'

/**
 * The index is no entry of the package, so benchmarks that call it bundle it for themselves.
 * Returns the path of a module that exports `createSourceIndex`.
 */
export async function bundleIndexer() {
  const dir = join(root, 'node_modules/.cache/sage-bench')
  rmSync(dir, { recursive: true, force: true })
  await build({
    input: { indexer: join(root, 'packages/core/src/project/source/index.ts') },
    platform: 'node',
    transform: { define: { INDEXER_DIGEST: JSON.stringify(randomUUID()) } },
    external: (id) => !id.startsWith('.') && !isAbsolute(id),
    output: {
      dir,
      format: 'esm',
      entryFileNames: '[name].mjs',
      chunkFileNames: '[name]-[hash].mjs',
    },
  })
  cpSync(join(root, 'packages/core/src/project/source/grammars'), join(dir, 'grammars'), {
    recursive: true,
  })
  return join(dir, 'indexer.mjs')
}
