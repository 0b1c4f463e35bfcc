/** esbuild's other kinds of entry, and its other plugins. */
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { build, type BuildOptions, context, type Plugin } from 'esbuild'
import sage from 'unplugin-sage/esbuild'
import { describe, expect, onTestFinished, test } from 'vitest'
import { CART, LEAKY_CART, SHOP } from '../../../../test/support/models.ts'
import { createFolder, writeFiles } from '../../../../test/support/project.ts'
import { runBundle } from '../support/bundlers.ts'
import { CONFIGURED } from '../support/configured.ts'

const BOTH = `import './src/typed.tsx'\nimport './src/interop.js'`

const virtualEntry = (contents: string): Plugin => ({
  name: 'virtual-entry',
  setup(host) {
    const resolveDir = host.initialOptions.absWorkingDir
    host.onResolve({ filter: /^entry$/ }, ({ path }) => ({ path, namespace: 'virtual' }))
    host.onLoad({ filter: /./, namespace: 'virtual' }, () => ({ contents, resolveDir }))
  },
})

const redirect: Plugin = {
  name: 'redirect',
  setup(host) {
    const path = join(host.initialOptions.absWorkingDir!, 'src/legacy.cjs')
    host.onResolve({ filter: /./ }, () => ({ path }))
  },
}

const replace: Plugin = {
  name: 'replace',
  setup: (host) => host.onLoad({ filter: /./ }, () => ({ contents: 'console.log("replaced")' })),
}

const BUILDS: Record<string, (root: string) => BuildOptions> = {
  'several entries': () => ({ entryPoints: ['src/typed.tsx', 'src/interop.js'], splitting: true }),
  'no bundling': () => ({ entryPoints: ['src/typed.tsx'], bundle: false }),
  stdin: (resolveDir) => ({ stdin: { contents: BOTH, resolveDir } }),
  "a later plugin's entry": () => ({ entryPoints: ['entry'], plugins: [virtualEntry(BOTH)] }),
  'a later plugin that resolves all': () => ({
    entryPoints: ['src/typed.tsx'],
    plugins: [redirect],
  }),
  'a later plugin that loads all': () => ({ entryPoints: ['src/typed.tsx'], plugins: [replace] }),
}

const optionsFor = (root: string, options: BuildOptions, ...first: Plugin[]): BuildOptions => ({
  absWorkingDir: root,
  outdir: 'dist',
  bundle: true,
  format: 'esm',
  target: 'es2022',
  sourcemap: true,
  metafile: true,
  write: false,
  logLevel: 'silent',
  ...options,
  plugins: [...first, ...(options.plugins ?? [])],
})

/** Starts watch mode, and returns a function that gives the errors of the latest build. */
async function watch(root: string, options: BuildOptions) {
  let latest: string | undefined
  const report: Plugin = {
    name: 'report',
    setup: (host) =>
      host.onEnd(({ errors }) => void (latest = errors.map(({ text }) => text).join())),
  }
  const watching = await context(optionsFor(root, options, report, sage()))
  onTestFinished(() => watching.dispose())
  await watching.watch()
  await expect.poll(() => latest).toBe('')
  return () => latest
}

describe.for(Object.keys(BUILDS))('with %s', (name) => {
  test('the output is the same with and without the plugin', async () => {
    const root = createFolder({ ...SHOP, ...CONFIGURED })
    async function outputOf(...plugins: Plugin[]) {
      const { outputFiles, metafile, warnings } = await build(
        optionsFor(root, BUILDS[name](root), ...plugins),
      )
      return { metafile, warnings, texts: outputFiles!.map(({ text }) => text) }
    }

    expect(await outputOf(sage())).toEqual(await outputOf())
  })

  test('watch mode sees a file of the model come and go in a new folder', async () => {
    const root = createFolder({ ...SHOP, ...CONFIGURED })
    const errors = await watch(root, BUILDS[name](root))

    writeFiles(root, { 'architecture/new/crate.sage': 'crate {' })
    await expect.poll(errors).toContain('syntax')
    rmSync(join(root, 'architecture/new/crate.sage'))
    await expect.poll(errors).toBe('')
  })
})

test('watch mode sees the model in a build that has no file of the user', async () => {
  const root = createFolder(SHOP)
  const errors = await watch(root, { stdin: { contents: `import 'virtual:sage'` } })

  writeFiles(root, { [CART]: LEAKY_CART })
  await expect.poll(errors).toContain('model.forbidden_paths')
})

test("an instrumented file keeps its tsconfig, its package's type and its loader", async () => {
  const annotated = (id: string) => `/** @sage crate::${id} */\nexport function run() {}\n`
  const asset = annotated('ui::View::draw')
  const root = createFolder({
    ...SHOP,
    ...CONFIGURED,
    'sage.config.json': '{ "instrument": true, "rules": { "correspondence.missing": "off" } }',
    'src/typed.tsx': annotated('cart::Cart::total') + CONFIGURED['src/typed.tsx'],
    'src/interop.js': `${annotated('db::Db::load')}import legacy from './legacy.cjs'
      import text from './asset.raw.js'
      const h = (tag) => tag
      console.log(JSON.stringify([legacy, <p />, text]))`,
    'src/asset.raw.js': asset,
  })

  async function printedBy(entry: string) {
    const loader = { '.js': 'jsx', '.raw.js': 'text' } as const
    const output = { outdir: undefined, outfile: 'dist/main.mjs', write: true }
    const options = optionsFor(root, { entryPoints: [entry], loader, ...output }, sage())
    const { metafile } = await build(options)
    expect(metafile!.inputs[entry].imports[0].path).toContain('virtual:sage-hooks')
    return runBundle(root)
  }

  expect(await printedBy('src/typed.tsx')).toEqual(['div', ['method'], 1])
  expect(await printedBy('src/interop.js')).toEqual([{ default: 'inner' }, 'p', asset])
})
