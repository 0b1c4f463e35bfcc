/**
 * In each case `draw` forbids `save`. All are compiled into one program and run, to learn which do
 * reach it, and the check of each is held to that. A case's `main`, if it has one, calls `draw`.
 */
import { execFileSync, spawnSync } from 'node:child_process'
import { delimiter, dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { test } from 'vitest'
import { fromCondaForge } from '../../../../scripts/conda.mjs'
import { readCases } from '../../../../test/conformance/run-cases.mjs'
import { createFolder } from '../../../../test/support/project.ts'
import { expectSoundVerdicts } from '../../../../test/support/routes.ts'

const ROUTE = 'src/route.rs'

const routes = readCases(fileURLToPath(new URL('rust-routes.cases', import.meta.url))).map(
  ({ name, files }) => {
    const text = files[ROUTE].replace('pub fn draw', '// @sage crate::m::View::draw\n$&')
    const main = text.includes('pub fn main') ? '' : 'pub fn main() { watch(draw) }'
    const route = `use crate::db::{load, save, watch};\n${text}${main}\n`
    return { name, files: { ...files, [ROUTE]: route } as Record<string, string> }
  },
)

function runAll(): boolean[] {
  const isOnPath = spawnSync('rustc', ['--version']).status === 0
  const rustc = isOnPath ? 'rustc' : fromCondaForge('rustc', 'rust')
  const root = createFolder({
    ...Object.fromEntries(routes.map(({ files }, at) => [`route${at}.rs`, files[ROUTE]])),
    'db.rs': routes[0].files['src/db.rs'],
    'main.rs': `#![allow(warnings)]
      mod db;
      ${routes.map((_, at) => `mod route${at};`).join('')}
      fn main() { ${routes.map((_, at) => `route${at}::main();`).join('')} }`,
  })
  // conda-forge's compiler looks for its linker beside itself.
  const PATH = [process.env.PATH, dirname(rustc)].join(delimiter)
  execFileSync(rustc, ['--edition=2021', 'main.rs'], { cwd: root, env: { ...process.env, PATH } })
  const lines = execFileSync(join(root, 'main'), { encoding: 'utf8' }).trim().split('\n')
  return lines.map((line) => line.trim() === 'true')
}

test('no route that a run takes passes, and none that it does not take fails', async () => {
  const reaches = runAll()
  await expectSoundVerdicts(
    routes.map(({ name, files }, at) => ({
      name,
      root: createFolder(files),
      reaches: reaches[at],
    })),
  )
})
