import { join } from 'node:path'
import vue from '@vitejs/plugin-vue'
import * as esbuild from 'esbuild'
import autoImport from 'unplugin-auto-import'
import forEsbuild from 'unplugin-sage/esbuild'
import forVite from 'unplugin-sage/vite'
import forWebpack from 'unplugin-sage/webpack'
import components from 'unplugin-vue-components/vite'
import * as vite from 'vite'
import { expect, test } from 'vitest'
import webpack from 'webpack'
import { createFolder, linkPackages, writeFiles } from '../../../../test/support/project.ts'

const shop = (files: Record<string, string>) =>
  createFolder({
    '.gitignore': '*.d.ts\ndist',
    'package.json': '{ "type": "module", "devDependencies": { "unplugin-auto-import": "*" } }',
    'vite.config.js': 'export default {}',
    'architecture/boundaries.sage':
      'boundary apart { """Screens keep no rows.""" "src/ui" never imports "src/db"; }',
    'src/db/rows.js': 'export function save() {}',
    ...files,
  })

const importing = (root: string) => ({
  dirs: [join(root, 'src/db')],
  dts: join(root, 'auto-imports.d.ts'),
})

const builds: Record<string, (root: string, entry: string) => Promise<unknown>> = {
  vite: (root, entry) =>
    vite.build({
      root,
      configFile: false,
      logLevel: 'silent',
      plugins: [forVite(), autoImport.vite(importing(root))],
      build: { lib: { entry, formats: ['es'], fileName: 'main' } },
    }),
  esbuild: (root, entry) =>
    esbuild.build({
      absWorkingDir: root,
      entryPoints: [entry],
      bundle: true,
      write: false,
      logLevel: 'silent',
      plugins: [autoImport.esbuild(importing(root)), forEsbuild()],
    }),
  webpack: (root, entry) =>
    new Promise((resolve, reject) => {
      const plugins = [forWebpack(), autoImport.webpack(importing(root))]
      const output = { path: join(root, 'dist') }
      webpack({ mode: 'none', context: root, entry, output, plugins }, (error, stats) => {
        const failure = error ?? stats!.compilation.errors.at(0)
        return failure ? reject(failure) : resolve(stats)
      })
    }),
}

test.for(Object.keys(builds))('%s goes by the declarations that it writes itself', async (name) => {
  const root = shop({ 'src/ui/main.js': 'save()' })
  const build = () => builds[name](root, join(root, 'src/ui/main.js'))
  await expect(build()).rejects.toThrow('boundaries.broken')

  writeFiles(root, { 'src/ui/main.js': 'erase()' })
  await build()
  writeFiles(root, { 'src/db/more.js': 'export function erase() {}' })
  await expect(build()).rejects.toThrow('src/db/more.js')
})

test('a component that unplugin-vue-components registers is imported', async () => {
  const root = shop({
    'package.json': '{ "type": "module" }',
    'src/db/RowList.vue': '<template><ul /></template>',
    'src/ui/Page.vue': '<template>\n  <row-list />\n</template>',
    'vite.config.js': "import components from 'unplugin-vue-components/vite'",
  })
  linkPackages(root, 'vue')
  const built = vite.build({
    root,
    configFile: false,
    logLevel: 'silent',
    plugins: [forVite(), vue(), components({ dirs: ['src/db'], dts: true })],
    build: { lib: { entry: join(root, 'src/ui/Page.vue'), formats: ['es'], fileName: 'main' } },
  })

  await expect(built).rejects.toThrow(/boundaries\.broken[^]*Page\.vue:2:4/)
})
