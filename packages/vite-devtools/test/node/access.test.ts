import { chmodSync, existsSync, readFileSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { startDevServer } from '../../../../test/support/dev-server.ts'
import { CART, SHOP } from '../../../../test/support/models.ts'
import { createFolder, writeFiles } from '../../../../test/support/project.ts'
import { firstMessage, send, startServe } from '../support.ts'

const SECRET = 'hunter2'

function projectWithSecrets() {
  const root = createFolder({ ...SHOP, '.env': SECRET, 'notes.txt': SECRET })
  const outside = join(dirname(root), 'outside.sage')
  writeFiles(dirname(root), { 'outside.sage': SECRET })
  symlinkSync(outside, join(root, 'architecture/shop/outside.sage'))
  symlinkSync(join(root, '.env'), join(root, 'architecture/shop/env.sage'))
  return { root, outside }
}

const SERVERS = {
  Vite: (root: string) => startDevServer(root, { server: { fs: { strict: false } } }),
  'sage serve': (root: string) => startServe(root),
}

test.for(Object.entries(SERVERS))(
  '%s serves the project’s own texts and no others',
  async ([, start]) => {
    const { root, outside } = projectWithSecrets()
    const { url } = await start(root)
    const linked = ['architecture/shop/env.sage', 'architecture/shop/outside.sage']

    const message = await firstMessage(url, '/__sage/events')
    expect(message.model.withheld).toEqual(linked)
    expect(message.counts.error).toBeGreaterThan(0)
    expect(JSON.stringify(message)).not.toContain(SECRET)

    const own = await send(url, `/__sage/api/file?file=${CART}`)
    expect(JSON.parse(own.body)).toEqual({ text: SHOP[CART] })
    for (const file of [
      ...linked,
      '.env',
      'notes.txt',
      '../outside.sage',
      outside,
      '%00',
      '%',
      '',
    ]) {
      expect(await send(url, `/__sage/api/file?file=${file}`), file).toMatchObject({ status: 404 })
    }
    for (const path of ['../.env', '..%2f.env', 'api/constructor', 'api/']) {
      expect(await send(url, `/__sage/${path}`), path).toMatchObject({ status: 404 })
    }

    expect(await send(url, '/__sage/', { method: 'POST' })).toMatchObject({ status: 405 })
    expect(
      await send(url, '/__sage/events', { headers: { host: 'example.invalid' } }),
    ).toMatchObject({ status: 403 })
  },
)

test.for([
  [{ deny: ['cart.sage'] }, 1],
  [{ deny: ['**/architecture/**'] }, 4],
  [{ allow: ['src'] }, 4],
])('server.fs %j withholds files', async ([fs, count]) => {
  const root = createFolder({ ...SHOP, [CART]: SHOP[CART].replace('Does total.', SECRET) })
  const { url } = await startDevServer(root, { server: { fs: fs as object } })

  const message = await firstMessage(url, '/__sage/events')
  expect(message.model.withheld).toHaveLength(count as number)
  expect(JSON.stringify(message)).not.toContain(SECRET)
  expect(await send(url, `/__sage/api/file?file=${CART}`)).toMatchObject({ status: 404 })
})

test('sage serve opens an editor for its own page and files alone', async () => {
  const root = createFolder({
    ...SHOP,
    'notes.txt': '',
    editor: '#!/bin/sh\necho "$@" >> opened\n',
  })
  chmodSync(join(root, 'editor'), 0o755)
  const { url } = await startServe(root, '0', { LAUNCH_EDITOR: join(root, 'editor') })
  const open = (file: string, origin = new URL(url).origin) =>
    send(url, `/__open-in-editor?file=${root}/${file}:2:1`, { method: 'POST', headers: { origin } })

  expect(await open(CART, 'https://example.invalid')).toMatchObject({ status: 403 })
  expect(await open('notes.txt')).toMatchObject({ status: 404 })
  expect(await open(CART)).toMatchObject({ status: 200 })

  const log = join(root, 'opened')
  await expect
    .poll(() => existsSync(log) && readFileSync(log, 'utf8'))
    .toBe(`${root}/${CART} 2 1\n`)
})
