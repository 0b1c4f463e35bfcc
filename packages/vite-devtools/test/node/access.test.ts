import { chmodSync, existsSync, readFileSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Plugin, ServerOptions } from 'vite'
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

/** As in Vite 6, where the middlewares of plugins come before Vite's check of the host. */
const pluginsFirst: Plugin = {
  name: 'plugins-first',
  enforce: 'pre',
  configureServer({ middlewares }) {
    middlewares.stack = middlewares.stack.filter(
      ({ handle }) => !/host/i.test((handle as () => void).name),
    )
  },
}

test.for([
  [{}, 'example.invalid', 403],
  [{}, 'localhost.example.invalid', 403],
  [{}, 'app.localhost:5173', 200],
  [{ allowedHosts: ['.dev.invalid'] }, 'app.dev.invalid', 200],
  [{ allowedHosts: ['.dev.invalid'] }, 'otherdev.invalid', 403],
  [{ allowedHosts: true }, 'example.invalid', 200],
  [{ origin: 'http://app.invalid' }, 'app.invalid', 200],
] as const)(
  'under %j, the host %s gets %i without Vite’s check',
  async ([server, host, status]) => {
    const config = { plugins: [pluginsFirst], server: structuredClone(server) as ServerOptions }
    const { url } = await startDevServer(createFolder(SHOP), config)

    for (const path of ['', 'events', `api/file?file=${CART}`]) {
      const answer = await send(url, `/__sage/${path}`, { headers: { host } })
      expect(answer.status, path).toBe(status)
      expect(answer.body.startsWith('This host is not allowed'), path).toBe(status === 403)
    }
  },
)

test('no other origin may read the explorer, even if it may read the app', async () => {
  const { url } = await startDevServer(createFolder(SHOP), { server: { cors: true } })
  const readers = async (path: string) =>
    (await fetch(url + path)).headers.get('access-control-allow-origin')

  expect(await readers('@vite/client')).toBe('*')
  expect(await readers(`__sage/api/file?file=${CART}`)).toBeNull()
})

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
