import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { type AddressInfo, createServer } from 'node:net'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { CART, LEAKY_CART, SHOP } from '../../../../test/support/models.ts'
import { createFolder, sage, writeFiles } from '../../../../test/support/project.ts'

describe('browse', () => {
  test('replaces its own file, but not for an invalid model', async () => {
    const root = createFolder(SHOP)
    const read = () => readFileSync(join(root, 'out/model.html'), 'utf8')
    await sage(root, 'browse', 'architecture', 'out/model.html')
    const first = read()
    expect(first).not.toContain(root)

    writeFiles(root, { [CART]: LEAKY_CART })
    const refused = await sage(root, 'browse', 'out/model.html')
    expect(refused).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('model.forbidden_paths'),
    })
    expect(read()).toBe(first)

    writeFiles(root, { [CART]: SHOP[CART].replace('Does total.', 'Was edited.') })
    expect(await sage(root, 'browse', 'out/model.html')).toMatchObject({ status: 0 })
    expect(read()).toContain('Was edited.')
  })

  test('replaces another file only when forced', async () => {
    const root = createFolder({ ...SHOP, 'index.html': 'mine' })
    const read = () => readFileSync(join(root, 'index.html'), 'utf8')

    expect(await sage(root, 'browse', 'index.html')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--force'),
    })
    expect(read()).toBe('mine')
    expect(await sage(root, 'browse', 'index.html', '--force')).toMatchObject({ status: 0 })
    expect(read()).toContain('Does total.')
  })

  test('writes nothing without a model', async () => {
    const root = createFolder()

    expect(await sage(root, 'browse')).toMatchObject({ status: 2 })
    expect(existsSync(join(root, 'sage-explorer.html'))).toBe(false)
  })
})

describe('diagram', () => {
  test('prints the calls around an operation as Mermaid', async () => {
    const { stdout } = await sage(createFolder(SHOP), 'diagram', 'shop::ui::View::draw')

    expect(stdout).toBe(`flowchart LR
  %% Calls around shop::ui::View::draw
  n0("View::draw()")
  n1("Db::load()")
  n2("Cart::total()")
  n0 -.-x|forbidden| n1
  n0 --> n2
  style n0 stroke-width:3px
  linkStyle 0 stroke:#d1344b
`)
  })

  test('prints a crate as DOT', async () => {
    const { stdout } = await sage(createFolder(SHOP), 'diagram', 'shop', '--format', 'dot')
    const nodeOf = (label: string) => new RegExp(`(n\\d+) \\[label="${label}"`).exec(stdout)![1]

    expect(stdout).toMatch(/^digraph "Modules of shop" \{\n[^]*\}\n$/)
    expect(stdout).toContain(`${nodeOf('ui')} -> ${nodeOf('cart')} [tooltip="may call"]`)
    expect(stdout).toContain(`${nodeOf('ui')} -> ${nodeOf('db')} [style=dashed, arrowhead=tee`)
  })

  test('says when the limit left something out', async () => {
    const { stdout, stderr } = await sage(createFolder(SHOP), 'diagram', 'shop', '--limit', '2')

    expect(stdout.match(/n\d\(/g)).toHaveLength(2)
    expect(stderr).toContain('--limit')
  })
})

test.for([
  ['diagram Cart::total', 'did you mean `shop::cart::Cart::total`?'],
  ['diagram --format png', 'use mermaid or dot'],
  ['diagram --depth 0', 'a whole number of at least 1'],
  ['diagram --direction up', 'use both, callees or callers'],
  ['browse architecture architecture', 'is not a file'],
  ['serve --port http', 'from 0 to 65535'],
  ['serve nowhere', 'nowhere'],
])('sage %s says what is wrong', async ([command, words]) => {
  const result = await sage(createFolder(SHOP), ...command.split(' '))

  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(words) })
})

test('serve says when its port is taken', async () => {
  const other = createServer().listen(0, '127.0.0.1')
  onTestFinished(() => void other.close())
  await once(other, 'listening')
  const { port } = other.address() as AddressInfo

  const result = await sage(createFolder(SHOP), 'serve', '--port', String(port))
  expect(result).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`port ${port} is in use`),
  })
})
