/**
 * oxc recurses on the native stack, so code that is nested thousands deep ends the process.
 * The rare file that might be such code is tried in a process of its own first.
 */
import { spawnSync } from 'node:child_process'
import { createRequire } from 'node:module'
import { pathToFileURL } from 'node:url'
import { scriptOf } from '../../source/typescript/index.ts'

const SAFE_BRACKETS = 400
const SAFE_OPERATORS = 2000
const SAFE_BRANCHES = 1000

const [OTHER, OPENER, CLOSER, OPERATOR, SEPARATOR] = [0, 1, 2, 3, 4]
const CLASSES = new Uint8Array(128)
for (const [kind, characters] of ['', '([{', ')]}', '.+-*/%|&^?:<>=!~`', ',;'].entries()) {
  for (const character of characters) CLASSES[character.charCodeAt(0)] = kind
}

const PROBE = `
  const [parser, lang] = process.argv.slice(1)
  const code = require('node:fs').readFileSync(0, 'utf8')
  import(parser).then(({ parseSync }) => parseSync('probe', code, { lang }))`

const WINDOWS_STACK_OVERFLOW = 0xc00000fd

export function crashesParser(file: string, text: string): boolean {
  if (!mayBeDeep(text)) return false

  const { code, dialect } = scriptOf(file, text)
  const parser = pathToFileURL(createRequire(import.meta.url).resolve('oxc-parser')).href
  const { signal, status } = spawnSync(process.execPath, ['-e', PROBE, parser, dialect], {
    input: code,
    stdio: ['pipe', 'ignore', 'ignore'],
  })
  return signal !== null || status === WINDOWS_STACK_OVERFLOW
}

/** Strings and comments count too: a false alarm only costs the probe. */
function mayBeDeep(text: string): boolean {
  let brackets = 0
  let operators = 0

  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at)
    const kind = code < CLASSES.length ? CLASSES[code] : OTHER

    if (kind === OTHER) continue
    if (kind === SEPARATOR) operators = 0
    else if (kind === CLOSER) brackets = Math.max(0, brackets - 1)
    else if (kind === OPENER && ++brackets > SAFE_BRACKETS) return true
    else if (kind === OPERATOR && ++operators > SAFE_OPERATORS) return true
  }

  return text.split('else', SAFE_BRANCHES).length === SAFE_BRANCHES
}
