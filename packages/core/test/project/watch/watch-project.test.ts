import { mkdirSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { CART, classOf, crateOf, method, SHOP } from '../../../../../test/support/models.ts'
import { createFolder, type Files, writeFiles } from '../../../../../test/support/project.ts'
import { Project, watchProject } from '../../../src/project/index.ts'

async function watching(files: Files) {
  const root = createFolder({ 'package.json': '{}', ...files }, 'a [b] (c)')
  const project = new Project({ cwd: root })
  const errors: Error[] = []
  const watcher = await watchProject(project, (error) => errors.push(error))
  onTestFinished(async () => {
    await watcher.close()
    expect(errors).toEqual([])
  })

  const names = async () =>
    (await project.current()).model.operations.map(({ name }) => name).join(' ')
  return { root, names, project }
}

const cartWith = (name: string) => ({
  [CART]: `module crate::cart;\n${classOf('Cart', method(name))}`,
})

test('a burst of edits ends in the last state', async () => {
  const { root, names } = await watching(SHOP)
  for (let round = 0; round <= 20; round++) {
    writeFiles(root, cartWith(`edit${round}`))
    await new Promise((resolve) => setTimeout(resolve, 3))
  }

  await expect.poll(names).toBe('edit20 load draw')
})

test('a model folder may go, come back and be swapped, and is still followed', async () => {
  const { root, names } = await watching(SHOP)
  const folder = join(root, 'architecture')

  rmSync(folder, { recursive: true })
  await expect.poll(names).toBe('')
  writeFiles(root, SHOP)
  await expect.poll(names).toBe('total load draw')

  renameSync(folder, join(root, 'old'))
  writeFiles(root, { ...SHOP, ...cartWith('swapped') })
  await expect.poll(names).toBe('swapped load draw')
  await new Promise((resolve) => setTimeout(resolve, 300))
  writeFiles(root, cartWith('edited'))
  await expect.poll(names).toBe('edited load draw')
})

test('a folder that is removed and made again at once is still followed', async () => {
  const { root, names } = await watching(SHOP)

  for (const name of ['first', 'second']) {
    rmSync(join(root, 'architecture'), { recursive: true })
    writeFiles(root, SHOP)
    await new Promise((resolve) => setTimeout(resolve, 300))
    writeFiles(root, cartWith(name))
    await expect.poll(names).toBe(`${name} load draw`)
  }
})

test('it follows the settings to a folder that does not exist yet', async () => {
  const { root, names } = await watching(SHOP)

  writeFiles(root, { 'sage.config.json': '{ "model": "docs/deep/model" }' })
  await expect.poll(names).toBe('')
  writeFiles(root, crateOf('tax', { rates: classOf('Vat', method('rate')) }, 'docs/deep/model'))
  await expect.poll(names).toBe('rate')
})

test.for(['src/new', 'lib/new/deep'])(
  'it sees a source file in %s, which was empty at first',
  async (folder) => {
    const annotated = (id: string) => `/** @sage crate::${id} */\nexport class Thing {}\n`
    const { root, project } = await watching({ ...SHOP, 'src/cart.ts': annotated('cart::Cart') })
    const faultyFiles = async () => (await project.current()).diagnostics.map(({ file }) => file)

    mkdirSync(join(root, folder), { recursive: true })
    await new Promise((resolve) => setTimeout(resolve, 300))
    writeFiles(root, { [`${folder}/typo.ts`]: annotated('cart::Crat') })

    await expect.poll(faultyFiles).toContain(`${folder}/typo.ts`)
  },
)

test.for(['src/deep/cart.ts', 'src/deep/new.ts', 'lib/new/cart.ts'])(
  "it sees a project's first annotation, in %s",
  async (file) => {
    const { root, project } = await watching({ ...SHOP, 'src/deep/cart.ts': 'export {}\n' })
    const anchors = async () => (await project.current()).code?.correspondence.anchors.length
    await new Promise((resolve) => setTimeout(resolve, 200))

    writeFiles(root, { [file]: '/** @sage crate::cart::Cart */\nexport class Cart {}\n' })

    await expect.poll(anchors).toBe(1)
  },
)
