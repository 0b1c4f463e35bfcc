import { randomUUID } from 'node:crypto'
import { cpSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'rolldown'
import { manifest, root } from '../../scripts/paths.mjs'
import { writeFiles } from '../measure.mjs'

const source = join(root, 'packages/core/src')

/**
 * The index is no entry of the package, so benchmarks that call it bundle it for themselves.
 * Returns the path of a module that exports `Project`, and all that `modules` of the core export.
 */
export async function bundleIndexer(modules = []) {
  const dir = join(root, 'node_modules/.cache/sage-bench')
  rmSync(dir, { recursive: true, force: true })
  const entry = join(dir, 'source/index.js')
  const paths = ['project/index.ts', ...modules].map((file) => JSON.stringify(join(source, file)))
  writeFiles(dir, [['source/index.js', paths.map((path) => `export * from ${path}\n`).join('')]])
  await build({
    input: [entry, join(source, 'host/parsers/extract-worker.ts')],
    platform: 'node',
    logLevel: 'silent',
    transform: { define: { INDEXER_DIGEST: JSON.stringify(randomUUID()) } },
    external: Object.keys(manifest.dependencies),
    output: { dir, format: 'esm' },
  })
  cpSync(join(source, 'host/parsers/grammars'), join(dir, 'grammars'), { recursive: true })
  writeFileSync(join(dir, 'package.json'), '{ "type": "module" }')
  return join(dir, 'index.js')
}
