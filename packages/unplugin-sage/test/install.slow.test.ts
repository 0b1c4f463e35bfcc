/** The package as users get it: installed outside the checkout, from a tarball and from git. */
import { lstatSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { copyWorkingTree } from '../../../scripts/working-copy.mjs'
import { CART, LEAKY_CART, SHOP } from '../../../test/support/models.ts'
import { createFolder, repository, run, writeFiles } from '../../../test/support/project.ts'

const PACKAGE = 'packages/unplugin-sage'
const INSTALL_TIMEOUT = 900_000
const manifest = JSON.parse(readFileSync(join(repository, 'package.json'), 'utf8'))

async function succeed(cwd: string, command: string, ...args: string[]) {
  const { status, stdout, stderr } = await run(command, args, cwd)
  expect(status, `${command} ${args.join(' ')}\n${stdout}${stderr}`).toBe(0)
  return stdout
}

async function expectWorkingInstall(specifier: string) {
  const root = createFolder({
    ...SHOP,
    'package.json': '{ "type": "module", "private": true }',
    'main.js': `import { Cart } from './${CART}'\nconsole.log(Cart.id)`,
    'build.js': `import { build } from 'esbuild'
      import sage from 'unplugin-sage/esbuild'
      await build({ entryPoints: ['main.js'], bundle: true, outfile: 'out.js', plugins: [sage()] })`,
    'entries.cjs': `for (const name of ['vite', 'rollup', 'rolldown', 'esbuild', 'webpack', 'rspack']) {
      require('unplugin-sage/' + name).default()
    }
    require('unplugin-sage/schema.json')
    require('unplugin-sage/sage.tmLanguage.json')`,
  })
  const esbuild = `esbuild@${manifest.devDependencies.esbuild}`
  await succeed(root, 'npm', 'install', '--no-audit', '--prefer-offline', specifier, esbuild)

  await succeed(root, 'node', 'build.js')
  expect(await succeed(root, 'node', 'out.js')).toBe('shop::cart::Cart\n')
  expect(await succeed(root, 'npx', '--no', 'unplugin-sage', 'check')).toContain('Passed')
  await succeed(root, 'node', 'entries.cjs')
  expect(readdirSync(join(root, 'node_modules/unplugin-sage/docs'))).toContain('plugin.md')

  writeFiles(root, { [CART]: LEAKY_CART })
  expect(await run(join(root, 'node_modules/.bin/sage'), ['check'], root)).toMatchObject({
    status: 1,
  })
  expect((await run('node', ['build.js'], root)).stderr).toContain('model.forbidden_paths')
}

test('publint finds nothing', async () => {
  expect(await succeed(repository, 'npx', '--no', '--', 'publint', '--strict', PACKAGE)).toContain(
    'All good',
  )
})

async function pack() {
  const folder = createFolder()
  const tarball = await succeed(
    join(repository, PACKAGE),
    'npm',
    'pack',
    '--pack-destination',
    folder,
  )
  return join(folder, tarball.trim().split('\n').at(-1)!)
}

test('it works from a packed tarball', { timeout: INSTALL_TIMEOUT }, async () => {
  await expectWorkingInstall(await pack())
})

test(
  'an install weighs at most 30 MB and has no script',
  { timeout: INSTALL_TIMEOUT },
  async () => {
    const root = createFolder({ 'package.json': '{}' })
    await succeed(root, 'npm', 'install', '--no-audit', '--prefer-offline', await pack())

    const files = readdirSync(join(root, 'node_modules'), { recursive: true, encoding: 'utf8' })
    const sizes = files.map((file) => lstatSync(join(root, 'node_modules', file)).size)
    const { packages } = JSON.parse(readFileSync(join(root, 'package-lock.json'), 'utf8'))

    expect(packages).toHaveProperty('node_modules/unplugin-sage')
    expect(Object.keys(packages).filter((name) => packages[name].hasInstallScript)).toEqual([])
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(30_000_000)
  },
)

test('it works from a git URL', { timeout: INSTALL_TIMEOUT }, async () => {
  const clone = createFolder()
  copyWorkingTree(clone)

  await expectWorkingInstall(`git+${pathToFileURL(clone).href}`)
})
