/** The oldest versions of Vite that the package admits, installed beside its tarball. */
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { CART, LEAKY_CART, SHOP } from '../../../test/support/models.ts'
import { createFolder, repository, run } from '../../../test/support/project.ts'

async function succeed(cwd: string, command: string, ...args: string[]) {
  const { status, stdout, stderr } = await run(command, args, cwd)
  expect(status, `${command} ${args.join(' ')}\n${stdout}${stderr}`).toBe(0)
  return stdout + stderr
}

/** It leaves the model invalid. */
const DEV = `import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { request } from 'node:http'
import { setTimeout } from 'node:timers/promises'
import { createServer } from 'vite'

const server = await createServer({ server: { host: '127.0.0.1', port: 0 } })
await server.listen()
await server.restart()
const get = (path) => fetch(server.resolvedUrls.local[0] + path).then((answer) => answer.text())
const until = async (holds) => { while (!(await holds())) await setTimeout(20) }
let sent = ''
const headers = {
  connection: 'Upgrade', upgrade: 'websocket', 'sec-websocket-protocol': 'vite-hmr',
  'sec-websocket-version': '13', 'sec-websocket-key': Buffer.alloc(16).toString('base64'),
}
const [, socket] = await once(request(server.resolvedUrls.local[0], { headers }).end(), 'upgrade')
socket.on('data', (data) => (sent += data))

const cart = readFileSync('${CART}', 'utf8')
console.log('explorer', (await get('__sage/')).includes('<script'))
console.log('module', (await get('${CART}?import')).includes('shop::cart::Cart'))
console.log('server code', (await server.ssrLoadModule('/${CART}')).Cart.id)

writeFileSync('${CART}', cart.replace('fn total', 'fn amount() -> u32 { """""" envelope {} } fn total'))
await until(async () => (await get('${CART}?import')).includes('amount'))
writeFileSync('${CART}', ${JSON.stringify(LEAKY_CART)})
await until(() => sent.includes('"type":"error"'))
socket.destroy()
await server.close()`

const PROJECT = {
  ...SHOP,
  'package.json': '{ "type": "module", "private": true }',
  'vite.config.js': `import sage from 'unplugin-sage/vite'
    export default { plugins: [sage()], build: { lib: { entry: 'main.js', formats: ['es'], fileName: 'main' } } }`,
  'main.js': `import { Cart } from './${CART}'
    import * as model from 'virtual:sage'
    console.log(Cart.id, JSON.stringify(model).includes('shop::db::Db'))`,
  'main.test.js': `import { expect, test } from 'vitest'
    import { Cart } from './${CART}'
    test('imports the model', () => expect(Cart.id).toBe('shop::cart::Cart'))`,
  'dev.js': DEV,
}

test.for([
  ['5.0.0', '1'],
  ['5.2.11', '2'],
  ['5', '2'],
  ['6.0.0', '3'],
])(
  'Vite %s builds and serves, and Vitest %s runs',
  { timeout: 900_000 },
  async ([vite, vitest]) => {
    const root = createFolder(PROJECT)
    const pack = ['pack', '--silent', '--ignore-scripts', '--pack-destination', root]
    const packed = await succeed(join(repository, 'packages/unplugin-sage'), 'npm', ...pack)
    const packages = [`./${/\S+\.tgz/.exec(packed)![0]}`, `vite@${vite}`, `vitest@${vitest}`]
    await succeed(root, 'npm', 'install', '--no-audit', '--prefer-offline', ...packages)
    const bin = (name: string) => join(root, 'node_modules/.bin', name)
    const notices = (log: string) => log.match(/sage: .*Vite 6/g)?.length ?? 0
    const expectedNotices = vite.startsWith('5') ? 1 : 0

    expect(notices(await succeed(root, bin('vite'), 'build'))).toBe(0)
    expect(await succeed(root, 'node', 'dist/main.js')).toBe('shop::cart::Cart true\n')
    expect(notices(await succeed(root, bin('vitest'), 'run'))).toBe(expectedNotices)

    const served = await succeed(root, 'node', 'dev.js')
    expect(served).toContain('explorer true\nmodule true\nserver code shop::cart::Cart\n')
    expect(served).toContain('model.forbidden_paths')
    expect(notices(served)).toBe(expectedNotices)

    const failed = await run(bin('vite'), ['build'], root)
    expect(failed.status).toBe(1)
    expect(failed.stderr).toContain('model.forbidden_paths')
  },
)
