/** The package as users get it: installed outside the checkout, from a tarball and from git. */
import { cpSync, existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { CART, LEAKY_CART, SHOP } from '../../../test/support/models.ts'
import { createFolder, repository, run, writeFiles } from '../../../test/support/project.ts'

const PACKAGE = 'packages/unplugin-sage'
const INSTALL_TIMEOUT = 900_000
const manifestOf = (folder: string) =>
  JSON.parse(readFileSync(join(repository, folder, 'package.json'), 'utf8'))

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
    }`,
  })
  const esbuild = `esbuild@${manifestOf('.').devDependencies.esbuild}`
  await succeed(root, 'npm', 'install', '--no-audit', '--prefer-offline', specifier, esbuild)

  await succeed(root, 'node', 'build.js')
  expect(await succeed(root, 'node', 'out.js')).toBe('shop::cart::Cart\n')
  expect(await succeed(root, 'npx', '--no', 'unplugin-sage', 'check')).toContain('Passed')
  await succeed(root, 'node', 'entries.cjs')

  writeFiles(root, { [CART]: LEAKY_CART })
  expect(await run(join(root, 'node_modules/.bin/sage'), ['check'], root)).toMatchObject({
    status: 1,
  })
  expect((await run('node', ['build.js'], root)).stderr).toContain('model.forbidden_paths')
}

test('the root manifest, which a git install gets, agrees with the package’s', () => {
  const [root, inner] = [manifestOf('.'), manifestOf(PACKAGE)]
  const relocated = JSON.parse(JSON.stringify(root).replaceAll(`${PACKAGE}/`, ''))

  for (const key of ['name', 'version', 'engines', 'exports', 'bin', 'files', 'dependencies']) {
    expect(relocated[key], key).toEqual(inner[key])
  }
  expect(inner.dependencies).toMatchObject(manifestOf('packages/core').dependencies)
})

test('publint finds nothing', async () => {
  expect(await succeed(repository, 'npx', '--no', '--', 'publint', '--strict', PACKAGE)).toContain(
    'All good',
  )
})

test('it works from a packed tarball', { timeout: INSTALL_TIMEOUT }, async () => {
  const folder = createFolder()
  const tarball = await succeed(
    join(repository, PACKAGE),
    'npm',
    'pack',
    '--pack-destination',
    folder,
  )

  await expectWorkingInstall(join(folder, tarball.trim().split('\n').at(-1)!))
})

test('it works from a git URL', { timeout: INSTALL_TIMEOUT }, async () => {
  // A repository of the working tree, so that uncommitted changes are tested too.
  const clone = createFolder()
  const listed = await succeed(repository, 'git', 'ls-files', '-z', '-co', '--exclude-standard')
  for (const file of listed.split('\0').filter(Boolean)) {
    if (existsSync(join(repository, file))) cpSync(join(repository, file), join(clone, file))
  }
  await succeed(clone, 'git', 'init', '--quiet')
  await succeed(clone, 'git', 'add', '--all')
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com']
  await succeed(
    clone,
    'git',
    ...identity,
    'commit',
    '--quiet',
    '--no-gpg-sign',
    '--message',
    'Copy',
  )

  await expectWorkingInstall(`git+${pathToFileURL(clone).href}`)
})
