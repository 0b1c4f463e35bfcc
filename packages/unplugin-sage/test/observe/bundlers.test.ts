import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping'
import { describe, expect, test } from 'vitest'
import { createFolder, linkPackages } from '../../../../test/support/project.ts'
import { bundlers, readBundle, runBundle } from '../support/bundlers.ts'
import { JOBS, ONE_VIOLATION } from './support.ts'

const MAIN = `import { Db } from './jobs.ts'
import { runTasks } from './tasks.ts'
runTasks().then(async ({ violations, gaps }) => {
  const stack = await new Db().load(true).catch((error) => error.stack)
  console.log(JSON.stringify({ violations, gaps, stack }))
})`

const withoutTypes = (code: string) => code.replace(/\??: (?:number|Db|\(\) => unknown)/g, '')

/** Rollup resolves no package, so for all alike the runtime is named by its file. */
function project(files: Record<string, string>) {
  const entry = "'../node_modules/unplugin-sage/dist/runtime.js'"
  const tasks = JOBS['src/tasks.ts'].replace("'unplugin-sage/runtime'", entry)
  const root = createFolder({ ...JOBS, 'src/tasks.ts': tasks, ...files }, 'my (app) @1')
  linkPackages(root, 'unplugin-sage')
  return root
}

describe.for(bundlers)('$name', (bundler) => {
  test('observes interleaved tasks, and maps a throw to its place', async () => {
    // The loader that strips types in these tests gives no source map.
    const file = bundler.name.endsWith('pack') ? 'jobs.js' : 'jobs.ts'
    const jobs = file === 'jobs.ts' ? JOBS['src/jobs.ts'] : withoutTypes(JOBS['src/jobs.ts'])
    const root = project({
      'src/main.js': MAIN,
      'src/jobs.ts': "export * from './jobs.js'",
      [`src/${file}`]: jobs,
    })
    expect((await bundler.build({ root, options: { instrument: true } })).errors).toBe('')
    const { stack, ...report } = await runBundle(root)
    expect(report).toMatchObject(ONE_VIOLATION)

    const [line, column] = /main\.mjs:(\d+):(\d+)/.exec(stack)!.slice(1).map(Number)
    const map = new TraceMap(readFileSync(join(root, 'dist/main.mjs.map'), 'utf8'))
    const place = originalPositionFor(map, { line, column: column - 1 })
    const lineText = jobs.split('\n')[place.line! - 1]
    expect(place.source).toContain(`src/${file}`)
    expect(lineText.slice(place.column!)).toMatch(/^(new )?Error\('no database'\)/)
    expect(map.sourcesContent).toContain(jobs)
    expect(readBundle(root)).not.toContain(root)
  })

  test('adds nothing to a bundle unless it is asked to', async () => {
    const root = project({ 'src/main.js': "import { Db } from './jobs.ts'\nnew Db().load()" })
    expect((await bundler.build({ root })).errors).toBe('')

    expect(readBundle(root)).toContain('no database')
    expect(readBundle(root)).not.toMatch(/__sage|unplugin-sage|virtual:sage|AsyncLocalStorage/)
  })
})

test('a run of code that is not instrumented does not pass', async () => {
  const root = project({ 'src/main.js': MAIN })
  await bundlers.find(({ name }) => name === 'esbuild')!.build({ root })

  expect((await runBundle(root)).gaps).toMatchObject([
    { message: 'no instrumented code has been loaded' },
  ])
})

test.for(bundlers.filter(({ name }) => /esbuild|webpack|rolldown/.test(name)))(
  '$name instruments CommonJS, and a workspace package that lacks the plugin',
  async (bundler) => {
    const root = project({
      'src/jobs.ts': '',
      'src/tasks.ts': '',
      'sage.config.json': '{ "instrument": true, "rules": { "correspondence.missing": "off" } }',
      'packages/db/package.json': '{ "name": "db" }',
      'packages/db/index.cjs': `'use strict'
        /** @sage crate::m::Db::load */
        function load() { return this === undefined }
        module.exports = { load }`,
      'src/main.js': `import { observe } from 'unplugin-sage/runtime'
        import db from '../packages/db/index.cjs'
        let isStrict
        observe({ roots: [] }, () => { isStrict = (0, db.load)() })
          .then(({ violations }) => console.log(JSON.stringify({ violations, isStrict })))`,
    })
    expect((await bundler.build({ root })).errors).toBe('')

    expect(await runBundle(root)).toMatchObject({
      violations: [{ code: 'calls.roots' }],
      isStrict: true,
    })
  },
)
