import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'

const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'unplugin-sage')

/** The path of a program from a conda-forge package, such as `nodejs=24`. It is installed once. */
export function fromCondaForge(program, specifier) {
  const prefix = join(cache, specifier.replace('=', '-'))
  const path = join(prefix, 'bin', program)
  if (!existsSync(path)) {
    const args = ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', specifier]
    spawnSync('micromamba', args, { stdio: 'inherit' })
  }
  if (existsSync(path)) return path

  console.error(`Could not install ${specifier}. Put it, or micromamba, on PATH.`)
  process.exit(1)
}
