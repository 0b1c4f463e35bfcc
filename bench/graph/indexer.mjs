import { randomUUID } from 'node:crypto'
import { cpSync, rmSync, writeFileSync } from 'node:fs'
import { isAbsolute, join } from 'node:path'
import { build } from 'rolldown'
import { root } from '../../scripts/paths.mjs'

const source = join(root, 'packages/core/src/project/source')

/**
 * The index is no entry of the package, so benchmarks that call it bundle it for themselves.
 * Returns the path of a module that exports `createSourceIndex`.
 */
export async function bundleIndexer() {
  const dir = join(root, 'node_modules/.cache/sage-bench')
  rmSync(dir, { recursive: true, force: true })
  await build({
    input: [join(source, 'index.ts'), join(source, 'extract-worker.ts')],
    platform: 'node',
    transform: { define: { INDEXER_DIGEST: JSON.stringify(randomUUID()) } },
    external: (id) => !id.startsWith('.') && !isAbsolute(id),
    output: { dir, format: 'esm' },
  })
  cpSync(join(source, 'grammars'), join(dir, 'grammars'), { recursive: true })
  writeFileSync(join(dir, 'package.json'), '{ "type": "module" }')
  return join(dir, 'index.js')
}
