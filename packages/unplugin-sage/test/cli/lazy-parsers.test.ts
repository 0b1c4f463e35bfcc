import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { SHOP } from '../../../../test/support/models.ts'
import { createFolder, type Files, run, sageBin } from '../../../../test/support/project.ts'

const SPY = {
  'spy/register.mjs': `import { register } from 'node:module'\nregister('./hooks.mjs', import.meta.url)`,
  'spy/hooks.mjs': `import { writeSync } from 'node:fs'
    export function resolve(specifier, context, next) {
      writeSync(2, specifier + '\\n')
      return next(specifier, context)
    }`,
}

async function parsersLoadedFor(files: Files) {
  const root = createFolder({ ...SHOP, ...SPY, ...files })
  const spy = pathToFileURL(join(root, 'spy/register.mjs')).href
  const { stderr } = await run(process.execPath, ['--import', spy, sageBin, 'check'], root)
  return [...new Set(stderr.match(/^(?:oxc-parser|web-tree-sitter)/gm))]
}

// @sage test rules.no_annotation_no_parser
test('a project with no annotation loads no source parser', async () => {
  expect(await parsersLoadedFor({ 'a.ts': 'f()', 'b.py': 'f()', 'c.rs': 'fn f() {}' })).toEqual([])
})

test('an annotated one loads only the parsers of its languages', async () => {
  expect(await parsersLoadedFor({ 'a.ts': '/** @sage crate */' })).toEqual(['oxc-parser'])
})
