import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'rolldown'
import { dist, entries, manifest, packageFolder } from '../paths.mjs'

const dependencies = Object.keys(manifest.dependencies)
const isDependency = (id) => dependencies.some((name) => id === name || id.startsWith(`${name}/`))

/** Bundles the private packages into the published one. Chunks stay flat, beside the assets. */
export async function bundle() {
  const sources = entries.map((name) => [name, join(packageFolder, `src/${name}.ts`)])
  await build({
    input: {
      ...Object.fromEntries(sources.filter(([, file]) => existsSync(file))),
      cli: join(packageFolder, 'src/cli/main.ts'),
    },
    platform: 'node',
    cwd: packageFolder,
    external: isDependency,
    output: { dir: dist, format: 'esm', chunkFileNames: '[name]-[hash].js' },
  })
}
