/** What the dev server must notice although Vite's watcher does not report it. */
import { appendFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import type { Plugin, ViteDevServer } from 'vite'
import { expect, onTestFinished, test } from 'vitest'
import { startDevServer } from '../../../../test/support/dev-server.ts'
import { CART, LEAKY_CART, SHOP } from '../../../../test/support/models.ts'
import { createFolder, writeFiles } from '../../../../test/support/project.ts'

const cartSaying = (prose: string) => ({ [CART]: SHOP[CART].replace('Does total.', prose) })

const proseIn = (server: ViteDevServer) => () =>
  server.ssrLoadModule('virtual:sage/shop/cart').then(
    ({ Cart }) => Cart.methods.total.prose,
    () => undefined,
  )

const watching = (server: ViteDevServer, folder: string) =>
  expect.poll(() => server.watcher.getWatched()[folder]).toContain('cart.sage')

test('an edit that raised no event is found when the watcher becomes ready', async () => {
  const root = createFolder(SHOP)
  // This watcher reports nothing by itself, like one that is still scanning.
  const deaf: Plugin = { name: 'deaf', config: ({ server }) => void (server!.watch = null) }
  const { server } = await startDevServer(root, { plugins: [deaf] })
  expect(await proseIn(server)()).toBe('Does total.')

  writeFiles(root, cartSaying('Edited.'))
  await setTimeout(300)
  expect(await proseIn(server)()).toBe('Does total.')
  server.watcher.emit('ready')
  await expect.poll(proseIn(server)).toBe('Edited.')
})

test.for([
  ['inside', '.', 0],
  ['outside', 'web', 0],
  ['outside', 'web', 500],
] as const)(
  'a model %s the root (%s) is still followed after it was gone for %i ms',
  async ([, folder, pause]) => {
    const root = createFolder({ ...SHOP, 'package.json': '{}', 'web/index.html': '' })
    const { server } = await startDevServer(join(root, folder))
    await watching(server, join(root, 'architecture/shop'))

    rmSync(join(root, 'architecture'), { recursive: true })
    if (pause) await setTimeout(pause)
    writeFiles(root, { ...SHOP, ...cartSaying('Is back.') })
    await expect.poll(proseIn(server)).toBe('Is back.')

    // These come after the server's last look at the folder.
    await setTimeout(500)
    writeFiles(root, cartSaying('Edited.'))
    await expect.poll(proseIn(server)).toBe('Edited.')
    await setTimeout(500)
    writeFiles(root, { 'architecture/shop/new.sage': 'class {' })
    await expect.poll(proseIn(server)).toBeUndefined()
  },
)

test('a file that never rests does not put the checks off', async () => {
  const root = createFolder(SHOP)
  const { server, log } = await startDevServer(root)
  await watching(server, join(root, 'architecture/shop'))
  let count = 0
  const writer = setInterval(() => appendFileSync(join(root, `${count++ % 8}.log`), 'line\n'), 10)
  onTestFinished(() => clearInterval(writer))

  await setTimeout(200)
  writeFiles(root, { [CART]: LEAKY_CART })
  await expect.poll(() => log.join()).toContain('model.forbidden_paths')
})
