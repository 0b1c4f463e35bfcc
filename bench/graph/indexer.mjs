import { randomUUID } from 'node:crypto'
import { cpSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'rolldown'
import { manifest, root } from '../../scripts/paths.mjs'

const source = join(root, 'packages/core/src')

/**
 * The index is no entry of the package, so benchmarks that call it bundle it for themselves.
 * Returns the path of a module that exports `Project`.
 */
export async function bundleIndexer() {
  const dir = join(root, 'node_modules/.cache/sage-bench')
  rmSync(dir, { recursive: true, force: true })
  await build({
    input: [join(source, 'project/index.ts'), join(source, 'host/parsers/extract-worker.ts')],
    platform: 'node',
    transform: { define: { INDEXER_DIGEST: JSON.stringify(randomUUID()) } },
    external: Object.keys(manifest.dependencies),
    output: { dir, format: 'esm' },
  })
  cpSync(join(source, 'host/parsers/grammars'), join(dir, 'grammars'), { recursive: true })
  writeFileSync(join(dir, 'package.json'), '{ "type": "module" }')
  return join(dir, 'index.js')
}
