/**
 * oxc recurses on the native stack, so code that is nested thousands deep ends the process.
 * The rare file that might be such code is tried in a process of its own first.
 */
import { createRequire } from 'node:module'
import { pathToFileURL } from 'node:url'
import { mayBeDeep } from '../../source/typescript/nesting.ts'
import { scriptOf } from '../../source/typescript/parse.ts'

const PROBE = `
  const [parser, lang] = process.argv.slice(1)
  const code = require('node:fs').readFileSync(0, 'utf8')
  import(parser).then(({ parseSync }) => parseSync('probe', code, { lang }))`

const WINDOWS_STACK_OVERFLOW = 0xc00000fd

export function crashesParser(file: string, text: string): boolean {
  const { code, dialect } = scriptOf(file, text)
  if (!mayBeDeep(code)) return false

  const require = createRequire(import.meta.url)
  const { spawnSync } = require('node:child_process') as typeof import('node:child_process')
  const parser = pathToFileURL(require.resolve('oxc-parser')).href
  const { signal, status } = spawnSync(process.execPath, ['-e', PROBE, parser, dialect], {
    input: code,
    stdio: ['pipe', 'ignore', 'ignore'],
  })
  return signal !== null || status === WINDOWS_STACK_OVERFLOW
}
