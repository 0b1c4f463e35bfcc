import * as v from 'valibot'
import { catalogue, type Fault, isCode, nearestName } from '../../diagnostics/index.ts'
import * as messages from '../../diagnostics/messages/project.ts'
import { isRecord } from '../../util/index.ts'
import { LEVEL, levelShapeOf, SHAPES } from './schema.ts'
import type { Settings } from './settings.ts'

export interface SettingFault {
  /** The key to point at. */
  readonly key?: string
  readonly fault: Fault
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
  const shape = SHAPES[key as keyof Settings]
  if (!v.is(shape, value)) return [{ key, fault: messages.wrongSetting(key, v.getTitle(shape)!) }]
  if (key !== 'rules') return []

  return Object.entries(value as object).flatMap(([code, level]) => {
    const fault = ruleFault(code, level)
    return fault ? [{ key: code, fault }] : []
  })
}

function ruleFault(code: string, level: unknown): Fault | undefined {
  if (!isCode(code)) return messages.unknownRule(code, nearestName(code, Object.keys(catalogue)))
  if (!v.is(LEVEL, level)) return messages.wrongSetting(code, v.getTitle(LEVEL)!)
  return v.is(levelShapeOf(code), level) ? undefined : messages.fixedRule(code)
}
