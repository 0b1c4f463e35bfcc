import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { createFolder, linkPackages, repository, run, sage } from './support/project.ts'

test("the README's files fail the build with the error that it shows", async () => {
  const readme = readFileSync(join(repository, 'README.md'), 'utf8')
  const blocks = [...readme.matchAll(/^```\w+\n\/\/ (\S+)\n(.*?)^```/gms)]
  const shown = /^```\n(error.*?)\n```/ms.exec(readme)![1]
  const root = createFolder({
    ...Object.fromEntries(blocks.map(([, file, text]) => [file, text])),
    'package.json': '{ "type": "module" }',
    'index.html': '',
  })
  linkPackages(root, 'unplugin-sage')

  expect((await sage(root, 'check')).stdout).toContain(shown)
  const { status, stderr } = await run(join(repository, 'node_modules/.bin/vite'), ['build'], root)
  expect(status).toBe(1)
  expect(stderr).toContain(shown.split('\n')[0])
})
