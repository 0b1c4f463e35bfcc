import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { SHOP } from '../../../../test/support/models.ts'
import { createFolder, run, sage, sageBin } from '../../../../test/support/project.ts'
import { replaceFile } from '../../src/host/index.ts'

const textAt = (...parts: string[]) => readFileSync(join(...parts), 'utf8')

test('creates the folders, takes parts, and leaves nothing else', async () => {
  const root = createFolder()
  const name = `${'n'.repeat(250)}.txt`
  await replaceFile(join(root, 'a/b', name), [Buffer.from('one '), Buffer.from('two')])

  expect(readdirSync(join(root, 'a/b'))).toEqual([name])
  expect(textAt(root, 'a/b', name)).toBe('one two')
})

test.for([0o600, 0o666, 0o755])('keeps the mode %o', async (mode) => {
  const path = join(createFolder({ file: 'old' }), 'file')
  chmodSync(path, mode)
  await replaceFile(path, 'new')

  expect([textAt(path), statSync(path).mode & 0o777]).toEqual(['new', mode])
})

test('refuses a read-only file, even to root', async () => {
  const path = join(createFolder({ file: 'old' }), 'file')
  chmodSync(path, 0o444)

  await expect(replaceFile(path, 'new')).rejects.toThrow('file cannot be written: it is read-only')
  expect([textAt(path), statSync(path).mode & 0o777]).toEqual(['old', 0o444])
})

test.for(['old', 'absent'])('writes through links to the %s file', async (name) => {
  const root = createFolder({ 'real/old': 'old', 'real/links/other': '' })
  symlinkSync('real/links', join(root, 'folder'))
  symlinkSync(`../${name}`, join(root, 'real/links/second'))
  symlinkSync('folder/second', join(root, 'first'))
  await replaceFile(join(root, 'first'), 'new')

  expect(textAt(root, 'real', name)).toBe('new')
  expect(lstatSync(join(root, 'first')).isSymbolicLink()).toBe(true)
})

test('refuses a folder and a loop of links by name', async () => {
  const root = createFolder({ 'folder/file': '' })
  symlinkSync('loop', join(root, 'loop'))

  await expect(replaceFile(join(root, 'folder'), '')).rejects.toThrow(
    'folder cannot be written: it is not a regular file',
  )
  await expect(replaceFile(join(root, 'loop'), '')).rejects.toThrow('too many symbolic links')
  expect(readdirSync(root)).toEqual(['folder', 'loop'])
})

test('among many writers, a reader sees only whole contents', async () => {
  const contents = ['a', 'b', 'c', 'd'].map((letter) => letter.repeat(2_000_000))
  const path = join(createFolder({ file: contents[0] }), 'file')
  const progress = { isDone: false }
  const writes = Promise.all(contents.map((content) => replaceFile(path, content))).finally(() => {
    progress.isDone = true
  })

  while (!progress.isDone) expect(contents.includes(await readFile(path, 'utf8'))).toBe(true)
  await writes
})

test('a disk that fills up half way leaves the old file, and no draft', async () => {
  const root = createFolder(SHOP)
  await sage(root, 'browse', 'architecture', 'out/page.html')
  const old = textAt(root, 'out/page.html')

  const command = [process.execPath, sageBin, 'browse', 'architecture', 'out/page.html']
  const result = await run('sh', ['-c', 'ulimit -f 16; exec "$@"', 'sh', ...command], root)

  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining('file too large') })
  expect(textAt(root, 'out/page.html')).toBe(old)
  expect(readdirSync(join(root, 'out'))).toEqual(['page.html'])
})
