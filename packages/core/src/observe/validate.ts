/** Whether a parsed line has the shape that the trace format gives it. */
import type { Fault } from '../diagnostics/index.ts'
import * as messages from '../diagnostics/messages/trace.ts'
import { nearestName } from '../diagnostics/suggest.ts'

type Fields = Record<string, unknown>
type Shape = Record<string, [expected: string, fits: (value: unknown) => boolean]>

export const isObject = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
export const isText = (value: unknown): value is string => typeof value === 'string'
export const isCount = (value: unknown): value is number =>
  Number.isSafeInteger(value) && (value as number) >= 0
export const isTexts = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every(isText)

const isPosition = (value: unknown): boolean =>
  isObject(value) && isText(value.file) && isCount(value.line) && value.line > 0

/** A prefix that no key of the format will ever have. */
const OWN_KEY = 'x-'

const TEXT: Shape[string] = ['a string', isText]
const CALL: Shape[string] = ['a whole number', isCount]
const FLAG: Shape[string] = ['true or false', (value) => typeof value === 'boolean']

const HEADER: Shape = {
  sageTrace: CALL,
  events: CALL,
  roots: ['a list of operation ids', isTexts],
  sources: [
    'an object that gives each file its SHA-256',
    (value) => isObject(value) && Object.values(value).every(isText),
  ],
}

const EVENTS: Record<string, Shape> = {
  enter: {
    enter: CALL,
    operation: TEXT,
    source: ['an object with a `file`, and a `line` that counts from 1', isPosition],
    receiver: TEXT,
    parent: CALL,
    cached: FLAG,
    revalidation: FLAG,
    unknownCaller: FLAG,
  },
  exit: { exit: CALL },
  create: { create: TEXT, parent: CALL },
  gap: { gap: TEXT },
}

export function faultOfHeader(value: unknown): Fault | undefined {
  if (Array.isArray(value)) return messages.jsonArray
  if (!isObject(value) || !('sageTrace' in value)) return messages.notATrace

  const { sageTrace: version } = value
  if (isCount(version) && version > 1) return messages.newerVersion(version)
  if (version !== 1) return messages.wrongField('sageTrace', 'the number 1')
  if (value.roots == null) return messages.wrongField('roots', HEADER.roots[0])
  return faultOfFields(value, HEADER)
}

export function faultOfEvent(value: unknown): Fault | undefined {
  if (!isObject(value)) return messages.unknownEvent
  if ('sageTrace' in value) return messages.secondHeader

  const kinds = Object.keys(EVENTS).filter((kind) => value[kind] != null)
  if (kinds.length !== 1) return messages.unknownEvent

  const fault = faultOfFields(value, EVENTS[kinds[0]])
  if (fault || kinds[0] !== 'enter') return fault
  return (value.operation == null) === (value.source == null)
    ? messages.operationOrSource
    : undefined
}

/**
 * Many serializers write `null` for what is absent. A writer may add keys of its own, such as a
 * time, but one that nearly spells ours would silently change the verdict.
 */
function faultOfFields(fields: Fields, shape: Shape): Fault | undefined {
  for (const [key, value] of Object.entries(fields)) {
    if (Object.hasOwn(shape, key)) {
      const [expected, fits] = shape[key]
      if (value != null && !fits(value)) return messages.wrongField(key, expected)
    } else if (!key.startsWith(OWN_KEY)) {
      const absent = Object.keys(shape).filter((name) => !(name in fields))
      const nearest = nearestName(key, absent)
      if (nearest) return messages.unknownField(key, nearest)
    }
  }
  return undefined
}
