import { renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { CART, LEAKY_CART, method, SHOP } from '../../../../test/support/models.ts'
import { createFolder, type Files, writeFiles } from '../../../../test/support/project.ts'
import {
  type Bundler,
  bundlers,
  letWatcherStart,
  type Outcome,
  readBundle,
} from '../support/bundlers.ts'

const MAIN = `import { View } from 'virtual:sage/shop/ui'\nconsole.log(View)\n`
const ADD_ON = `crate addon { """An add-on.""" depends $shop; }
  class Gift extends $shop::cart::Cart { """g""" override ${method('total')} }`

/** Rolldown's watcher may miss a file that appears while it looks at a new folder. */
function addFolder({ name }: Bundler, folder: string, files: Files) {
  if (name === 'vite' || name === 'rolldown') renameSync(createFolder(files), folder)
  else writeFiles(folder, files)
}

async function expectToSeeChanges(bundler: Bundler) {
  const root = createFolder({ ...SHOP, [CART]: LEAKY_CART, 'src/main.js': MAIN })
  const builds: Outcome[] = []
  const latest = () => (builds.at(-1)?.errors === '' ? readBundle(root) : builds.at(-1)?.errors)
  const expectLatest = () => expect.poll(latest, { message: bundler.name })

  await bundler.watch({ root }, (outcome) => builds.push(outcome))
  await expectLatest().toContain('model.forbidden_paths')

  await letWatcherStart()
  writeFiles(root, { [CART]: SHOP[CART] })
  await expectLatest().toContain('Does draw.')

  // No imported file changes, but the targets of `View::draw` do.
  await letWatcherStart()
  addFolder(bundler, join(root, 'architecture/new'), { 'deep/crate.sage': ADD_ON })
  await expectLatest().toContain('addon::Gift::total')

  await letWatcherStart()
  rmSync(join(root, 'architecture/new/deep/crate.sage'))
  await expectLatest().toMatch(/^(?!.*addon::Gift).*Does draw\./s)

  await letWatcherStart()
  writeFiles(root, { 'architecture/shop/stray.sage': 'module crate::stray;' })
  await expectLatest().toContain('files.modules')

  await letWatcherStart()
  rmSync(join(root, 'architecture/shop/stray.sage'))
  await expectLatest().toContain('Does draw.')

  // Writing the declarations must not start build after build.
  await setTimeout(1500)
  const settled = builds.length
  await setTimeout(1500)
  expect(builds, bundler.name).toHaveLength(settled)
}

// Side by side, since most of the time goes to waiting.
test('each bundler sees edited, new and deleted files', async () => {
  await Promise.all(bundlers.map(expectToSeeChanges))
})
