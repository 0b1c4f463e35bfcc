// Lets `npm start` and `npm test` be the first command in a fresh clone.
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { root } from './paths.mjs'
import { run } from './run.mjs'

const changedAt = (file) => statSync(join(root, file), { throwIfNoEntry: false })?.mtimeMs ?? 0

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  run('npm', 'ci', '--include=dev', '--ignore-scripts')
}
run('npm', 'run', '--silent', 'build')
