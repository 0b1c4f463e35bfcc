import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { createFolder, linkPackages, repository, run, sage, writeFiles } from './support/project.ts'

const readme = readFileSync(join(repository, 'README.md'), 'utf8')
const blocks = [...readme.matchAll(/^```\w+\n\/\/ (\S+)\n(.*?)^```/gms)]
const files = Object.fromEntries(blocks.map(([, file, text]) => [file, text]))

function createProject() {
  const root = createFolder({ ...files, 'package.json': '{ "type": "module" }', 'index.html': '' })
  linkPackages(root, 'unplugin-sage', 'vitest')
  return root
}

const runTool = (root: string, name: string, ...args: string[]) =>
  run(join(repository, 'node_modules/.bin', name), args, root)

test("the README's files fail the build with the error that it shows", async () => {
  const root = createProject()
  const shown = /^```\n(error.*?)\n```/ms.exec(readme)![1]

  expect((await sage(root, 'check')).stdout).toContain(shown)
  const { status, stderr } = await runTool(root, 'vite', 'build')
  expect(status).toBe(1)
  expect(stderr).toContain(shown.split('\n')[0])
})

test("the README's test fails on the forbidden call, and passes without it", async () => {
  const root = createProject()
  const { status, stderr } = await runTool(root, 'vitest', 'run')
  expect(status).toBe(1)
  expect(stderr).toContain('`app::Shop::draw` reached `app::Shop::save`')

  writeFiles(root, { 'src/shop.ts': files['src/shop.ts'].replace('this.save()', '') })
  expect(await runTool(root, 'vitest', 'run')).toMatchObject({ status: 0 })
})
