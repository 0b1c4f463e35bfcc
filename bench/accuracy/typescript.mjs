// The sources that ship in npm packages. SAGE_BENCH_PACKAGES="name@version …" judges others.
import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { basename, join } from 'node:path'
import { judgeCalls } from './typescript-judge.mjs'

const COMPILER = 'typescript@6.0.3'
const PACKAGES = process.env.SAGE_BENCH_PACKAGES?.split(' ') ?? ['rxjs@7.8.2', 'zod@4.6.7']

const judgeVersion = createHash('sha256')
  .update(COMPILER + readFileSync(new URL('typescript-judge.mjs', import.meta.url)))
  .digest('hex')
  .slice(0, 12)

export async function corpora(scratch) {
  return PACKAGES.map((spec) => {
    const folder = join(scratch, 'typescript', spec.replace('/', '-'))
    const root = join(folder, 'project')
    const verdicts = join(folder, `judged-${judgeVersion}.json`)

    if (!existsSync(verdicts)) {
      copySources(install(folder, spec), root)
      const compiler = install(join(scratch, 'typescript', 'compiler'), COMPILER)
      const ts = createRequire(import.meta.url)(compiler)
      writeFileSync(verdicts, JSON.stringify(judgeCalls(ts, root)))
    }
    return { name: spec, root, judged: JSON.parse(readFileSync(verdicts, 'utf8')) }
  })
}

export function install(folder, spec) {
  const installed = join(folder, 'node_modules', spec.slice(0, spec.lastIndexOf('@')))

  if (!existsSync(installed)) {
    mkdirSync(folder, { recursive: true })
    writeFileSync(join(folder, 'package.json'), '{ "private": true }')
    const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--legacy-peer-deps']
    execFileSync('npm', ['install', spec, ...flags], { cwd: folder, stdio: 'inherit' })
  }
  return installed
}

/** The manifest and `src`. The packages' own tsconfigs serve their builds, and are left out. */
export function copySources(installed, root) {
  const filter = (path) => !basename(path).startsWith('tsconfig')
  cpSync(join(installed, 'src'), join(root, 'src'), { recursive: true, filter })
  cpSync(join(installed, 'package.json'), join(root, 'package.json'))
}
