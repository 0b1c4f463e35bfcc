import { execFileSync } from 'node:child_process'
import { cpSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { root } from './paths.mjs'

const git = (cwd, ...args) => execFileSync('git', args, { cwd, encoding: 'utf8' })

/** Makes `folder` a git repository of the working tree, uncommitted changes included. */
export function copyWorkingTree(folder) {
  const files = git(root, 'ls-files', '-z', '-co', '--exclude-standard').split('\0')
  for (const file of files.filter(Boolean)) {
    if (existsSync(join(root, file))) cpSync(join(root, file), join(folder, file))
  }

  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com']
  git(folder, 'init', '--quiet')
  git(folder, 'add', '--all')
  git(folder, ...identity, 'commit', '--quiet', '--no-gpg-sign', '--message', 'Copy')
}
