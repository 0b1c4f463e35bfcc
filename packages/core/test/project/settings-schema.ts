/** Builds the JSON schema from the `Settings` type's doc comments and the catalogue of codes. */
import { readFileSync } from 'node:fs'
import { catalogue } from '../../src/diagnostics/index.ts'
import type { Settings } from '../../src/project/index.ts'

const text = { type: 'string', minLength: 1 }
const texts = { type: 'array', items: text }

const levels = Object.entries(catalogue).map(([code, { reason, level }]) => [
  code,
  {
    description: reason,
    enum: level ? ['error', 'warning', 'off'] : ['error'],
    default: level ?? 'error',
  },
])

const SHAPES: Record<keyof Settings, object> = {
  model: text,
  include: texts,
  exclude: texts,
  crates: { type: 'object', additionalProperties: { anyOf: [text, texts] } },
  rules: { type: 'object', properties: Object.fromEntries(levels), additionalProperties: false },
  strict: { type: 'boolean' },
  instrument: { type: 'boolean' },
  roots: texts,
  design: text,
  reviews: { type: 'boolean' },
  dts: { anyOf: [text, { const: false }] },
}

function documentedSettings() {
  const source = readFileSync(new URL('../../src/project/settings/settings.ts', import.meta.url))
  const members = String(source).matchAll(/\* (.+)\n +\* @default (.+)\n +\*\/\n +(\w+)\?:/g)
  return [...members].map(([, meaning, fallback, key]) => [
    key,
    { description: `${meaning}\nDefault: ${fallback}`, ...SHAPES[key as keyof Settings] },
  ])
}

export const schema = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'sage.config.json',
  description: 'The settings of unplugin-sage. Paths are relative to this file.',
  type: 'object',
  properties: { $schema: {}, ...Object.fromEntries(documentedSettings()) },
  additionalProperties: false,
  allowComments: true,
  allowTrailingCommas: true,
}
