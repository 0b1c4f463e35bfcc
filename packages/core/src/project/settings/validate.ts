import { catalogue, type Fault, isCode, nearestName } from '../../diagnostics/index.ts'
import * as messages from '../../diagnostics/messages/project.ts'
import type { Settings } from './settings.ts'

export interface SettingFault {
  /** The key to point at. */
  readonly key?: string
  readonly fault: Fault
}

type Shape = readonly [description: string, fits: (value: unknown) => boolean]

const isText = (value: unknown): boolean => typeof value === 'string' && value !== ''
const isTexts = (value: unknown): boolean => Array.isArray(value) && value.every(isText)

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

const FOLDER: Shape = ["a folder's path", isText]
const GLOBS: Shape = ['a list of globs, such as ["src/**"]', isTexts]
const SWITCH: Shape = ['true or false', (value) => typeof value === 'boolean']

const SHAPES: Record<keyof Settings, Shape> = {
  model: FOLDER,
  include: GLOBS,
  exclude: GLOBS,
  crates: [
    'an object from crate names to folders, such as { "shop": ["src"] }',
    (value) => isRecord(value) && Object.values(value).every((one) => isText(one) || isTexts(one)),
  ],
  rules: ['an object from codes to "error", "warning" or "off"', isRecord],
  strict: SWITCH,
  instrument: SWITCH,
  roots: ['a list of operation ids', isTexts],
  design: FOLDER,
  reviews: SWITCH,
  dts: ["a folder's path or false", (value) => value === false || isText(value)],
}

/** `settings` holds the keys that are right, so that a dev server can go on with them. */
export function validateSettings(given: unknown): { settings: Settings; faults: SettingFault[] } {
  if (!isRecord(given)) return { settings: {}, faults: [{ fault: messages.settingsNotObject }] }

  const settings: Record<string, unknown> = {}
  const faults: SettingFault[] = []
  for (const [key, value] of Object.entries(given)) {
    if (value === undefined || key === '$schema') continue
    const found = faultsOf(key, value)
    if (found.length === 0) settings[key] = value
    faults.push(...found)
  }
  return { settings, faults }
}

function faultsOf(key: string, value: unknown): SettingFault[] {
  const keys = Object.keys(SHAPES)
  if (!keys.includes(key)) {
    return [{ key, fault: messages.unknownSetting(key, keys, nearestName(key, keys)) }]
  }
  const [description, fits] = SHAPES[key as keyof Settings]
  if (!fits(value)) return [{ key, fault: messages.wrongSetting(key, description) }]
  if (key !== 'rules') return []

  return Object.entries(value as object).flatMap(([code, level]) => {
    const fault = ruleFault(code, level)
    return fault ? [{ key: code, fault }] : []
  })
}

function ruleFault(code: string, level: unknown): Fault | undefined {
  if (!isCode(code)) return messages.unknownRule(code, nearestName(code, Object.keys(catalogue)))
  if (level !== 'error' && level !== 'warning' && level !== 'off') {
    return messages.wrongSetting(code, '"error", "warning" or "off"')
  }
  return level === 'error' || catalogue[code].level ? undefined : messages.fixedRule(code)
}
