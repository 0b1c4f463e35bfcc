import { spawnSync } from 'node:child_process'
import { root } from './paths.mjs'

/** Runs a command at the repository's root, and ends this process if it fails. */
export function run(command, ...args) {
  const shell = process.platform === 'win32'
  const { status } = spawnSync(command, args, { cwd: root, stdio: 'inherit', shell })
  if (status !== 0) process.exit(status ?? 1)
}
