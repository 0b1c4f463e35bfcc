import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { createFolder, sage, writeFiles } from '../../../../test/support/project.ts'

const UI = "import { load, save } from './db'\nexport function draw() { load() }\n"
const CODE = {
  'package.json': '{ "name": "shop" }',
  'src/db.ts': 'export function load() {}\nexport function save() {}\n',
  'src/ui.ts': UI,
}

const read = (root: string, file: string) => readFileSync(join(root, file), 'utf8')

test('its own advice leads from bare code to a check that fails', async () => {
  const root = createFolder(CODE)
  const drafted = await sage(root, 'init')
  expect(drafted.stdout).toContain(
    'Drafted 1 crate, 2 modules, 2 classes, 3 operations and 1 permitted call',
  )
  expect(drafted.stdout).toMatch(/not yet checked[^]*init --annotate/)
  expect(read(root, 'src/ui.ts')).toBe(UI)

  const annotated = await sage(root, 'init', '--annotate')
  expect(annotated.status).toBe(0)
  expect(annotated.stdout).toMatch(/Added 8 annotations to 2 source files[^]*calls +passed/)

  const [, file, line, clause] = /at (\S+):(\d+):\s+(forbid transitive .*)/.exec(annotated.stdout)!
  const lines = read(root, file).split('\n').toSpliced(Number(line), 0, clause)
  writeFiles(root, { [file]: lines.join('\n') })
  expect((await sage(root, 'check')).status).toBe(0)

  writeFiles(root, { 'src/ui.ts': read(root, 'src/ui.ts').replace('{ load() }', '{ save() }') })
  expect((await sage(root, 'check')).stdout).toContain('calls.forbidden')

  const updated = await sage(root, 'init', '--update')
  expect(updated.status).toBe(1)
  expect(updated.stdout).toContain('Refused `invokes crate::db::Db::save();` in shop::ui::Ui::draw')
})

test('never overwrites a model, and `--update` prints what it adds', async () => {
  const root = createFolder(CODE)
  await sage(root, 'init', '--annotate')
  writeFiles(root, { 'src/db.ts': `${read(root, 'src/db.ts')}export function wipe() { save() }` })

  const again = await sage(root, 'init')
  expect(again.status).toBe(2)
  expect(again.stderr).toContain('there is already a model in architecture')

  const { status, stdout } = await sage(root, 'init', '--update')
  expect(status).toBe(0)
  expect(stdout).toContain('+ method shop::db::Db::wipe')
  expect(stdout).toContain('+ in shop::db::Db::wipe: invokes crate::db::Db::save();')
  expect((await sage(root, 'init', '--annotate')).status).toBe(0)
})

test('`--dry-run` prints the draft and writes nothing', async () => {
  const root = createFolder(CODE)
  const { status, stdout } = await sage(root, 'init', '--annotate', '--dry-run')

  expect(status).toBe(0)
  expect(stdout).toContain('invokes crate::db::Db::load();')
  expect(readdirSync(root).sort()).toEqual(['package.json', 'src'])
  expect(read(root, 'src/ui.ts')).toBe(UI)
})

test.for([
  [['lib'], 'there is no folder `lib`'],
  [['..'], 'is outside the project'],
  [['package.json'], 'holds no TypeScript'],
  [['--update'], 'there is no model to update'],
] as const)('explains `init %s`', async ([args, message]) => {
  const { status, stderr } = await sage(createFolder(CODE), 'init', ...args)
  expect(status).toBe(2)
  expect(stderr).toContain(message)
})
