/** Builds the JSON schema from the settings' shapes and doc comments, and the catalogue of codes. */
import { readFileSync } from 'node:fs'
import { toJsonSchema } from '@valibot/to-json-schema'
import type * as v from 'valibot'
import { catalogue, type Code } from '../../src/diagnostics/index.ts'
import { levelShapeOf, SHAPES } from '../../src/project/settings/schema.ts'

function toJson(shape: v.GenericSchema) {
  const { $schema: _, title: __, ...json } = toJsonSchema(shape, { typeMode: 'output' })
  return json
}

const levels = Object.entries(catalogue).map(([code, { reason, level }]) => [
  code,
  { description: reason, ...toJson(levelShapeOf(code as Code)), default: level ?? 'error' },
])

const JSON_SHAPES: Record<string, object> = {
  ...Object.fromEntries(Object.entries(SHAPES).map(([key, shape]) => [key, toJson(shape)])),
  rules: { type: 'object', properties: Object.fromEntries(levels), additionalProperties: false },
}

function documentedSettings() {
  const source = readFileSync(new URL('../../src/project/settings/settings.ts', import.meta.url))
  const members = String(source).matchAll(/\* (.+)\n +\* @default (.+)\n +\*\/\n +(\w+)\?:/g)
  return [...members].map(([, meaning, fallback, key]) => [
    key,
    { description: `${meaning}\nDefault: ${fallback}`, ...JSON_SHAPES[key] },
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
