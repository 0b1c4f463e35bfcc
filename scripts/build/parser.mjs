import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { root } from '../paths.mjs'

const peggy = createRequire(join(root, 'packages/core/package.json'))('peggy')
const folder = join(root, 'packages/core/src/syntax')

const DECLARATIONS = `export type Expectation =
  | { type: 'literal'; text: string }
  | { type: 'other'; description: string }
  | { type: 'class' | 'any' | 'end' }

export class SyntaxError extends Error {
  expected: Expectation[]
  location: { start: { offset: number } }
}

export function parse(text: string, options: object): unknown
`

export function generateParser() {
  const parser = peggy.generate(readFileSync(join(folder, 'grammar.peggy'), 'utf8'), {
    output: 'source',
    format: 'es',
    grammarSource: 'grammar.peggy',
    allowedStartRules: ['File', 'FileStart', 'CrateName', 'BoundariesStart'],
  })
  mkdirSync(join(folder, 'generated'), { recursive: true })
  writeFileSync(join(folder, 'generated/parser.js'), parser)
  writeFileSync(join(folder, 'generated/parser.d.ts'), DECLARATIONS)
}
