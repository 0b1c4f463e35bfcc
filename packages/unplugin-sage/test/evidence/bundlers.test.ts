import { expect, test } from 'vitest'
import { MODEL } from '../../../../test/support/evidence.ts'
import { createFolder, writeFiles } from '../../../../test/support/project.ts'
import { bundlers, letWatcherStart, type Outcome } from '../support/bundlers.ts'

test.for(bundlers)('$name fails on a design document, and watches its folder', async (bundler) => {
  const root = createFolder({
    ...MODEL,
    'sage.config.json': '{ "design": "docs" }',
    'docs/a.md': 'See {spec}`b.rule`.',
    'src/main.js': 'console.log(1)',
  })
  const builds: Outcome[] = []
  const errors = () => builds.at(-1)?.errors

  await bundler.watch({ root }, (outcome) => builds.push(outcome))
  await expect.poll(errors).toContain('evidence.dangling')
  expect(errors()).toContain('docs/a.md:1:')

  await letWatcherStart()
  writeFiles(root, { 'docs/b.md': '{anchor}`rule` Text.' })
  await expect.poll(errors).toBe('')
})
