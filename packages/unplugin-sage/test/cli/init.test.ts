import { chmodSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { createFolder, run, sage, sageBin, writeFiles } from '../../../../test/support/project.ts'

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

/** The text of every file but the cache's. */
function filesIn(root: string) {
  const paths = readdirSync(root, { recursive: true, encoding: 'utf8' })
  const files = paths.filter(
    (path) => !/^(?:\.sage|node_modules)[\\/]/.test(path) && statSync(join(root, path)).isFile(),
  )
  return Object.fromEntries(files.map((file) => [file.replaceAll('\\', '/'), read(root, file)]))
}

test('a read-only file is refused by name, and no file changes', async () => {
  const root = createFolder(CODE)
  chmodSync(join(root, 'src/ui.ts'), 0o444)

  expect(await sage(root, 'init', '--annotate')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('src/ui.ts cannot be written: it is read-only'),
  })
  expect(filesIn(root)).toEqual(CODE)
  expect(readdirSync(root)).not.toContain('architecture')
})

/** Runs `init --annotate`, which gets the signal when it first calls `call` on a file in `src`. */
async function interruptedInit(signal: string, call: 'promises.open' | 'renameSync') {
  const root = createFolder(CODE)
  const hooks = createFolder({
    'interrupt.cjs': `const fs = require('node:fs'), original = fs.${call}
      fs.${call} = (path, ...rest) => {
        if (/src..sage-/.test(path)) process.kill(process.pid, '${signal}')
        return original(path, ...rest)
      }
      require('node:module').syncBuiltinESMExports()`,
  })
  const command = ['--require', join(hooks, 'interrupt.cjs'), sageBin, 'init', '--annotate']
  expect((await run(process.execPath, command, root)).status).toBe(signal)
  return root
}

test.skipIf(process.platform === 'win32').for([
  ['SIGINT', 'promises.open'],
  ['SIGTERM', 'renameSync'],
  ['SIGHUP', 'promises.open'],
] as const)('%s in %s ends the command once every file is written', async ([signal, call]) => {
  const whole = createFolder(CODE)
  await sage(whole, 'init', '--annotate')

  expect(filesIn(await interruptedInit(signal, call))).toEqual(filesIn(whole))
})

test.skipIf(process.platform === 'win32')('a kill before the renames harms no file', async () => {
  const root = await interruptedInit('SIGKILL', 'promises.open')
  expect(filesIn(root)).toMatchObject(CODE)

  expect(await sage(root, 'init', '--annotate')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Drafted 1 crate, 2 modules'),
  })
})

test('it says so first if an alias that it could not work out may hide calls', async () => {
  const root = createFolder({
    ...CODE,
    'src/ui.ts': UI.replace('./db', 'store'),
    'vite.config.js': 'export default { resolve: { alias: { store: locate() } } }',
  })
  expect((await sage(root, 'init', '--annotate')).stdout).toContain(
    'Next\n- Some imports were not followed',
  )
})
