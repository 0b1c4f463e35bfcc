// Real code, judges and peers are installed once, and kept between runs.
import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'

export function installFolder() {
  const folder = process.env.SAGE_BENCH_FOLDER ?? join(tmpdir(), 'sage-bench')
  mkdirSync(folder, { recursive: true })
  return realpathSync(folder)
}

/** Installs npm packages in `folder`, unless `wanted` is in its `node_modules`. Gives that path. */
export function installTools(folder, specs, wanted) {
  const path = join(folder, 'node_modules', wanted)
  if (!existsSync(path)) {
    mkdirSync(folder, { recursive: true })
    execFileSync('npm', ['install', '--prefix', folder, '--ignore-scripts', ...specs])
  }
  return path
}

/** Installs `name@version`, and gives the package's folder. */
export function installPackage(folder, spec) {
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

/** Copies a project without the caches that tools have left in it. */
export function copyWithoutCaches(from, to) {
  const filter = (path) => !['node_modules', '__pycache__'].includes(basename(path))
  cpSync(from, to, { recursive: true, filter })
}
