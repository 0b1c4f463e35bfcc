/** The trace format, version 1. Users keep these files, so it may grow but never change. */
import type { Fault } from '../diagnostics/index.ts'
import * as messages from '../diagnostics/messages/observed.ts'
import { nearestName } from '../diagnostics/suggest.ts'

export interface TraceHeader {
  readonly sageTrace: 1
  /** The operations that may be called with no caller. */
  readonly roots: readonly string[]
  /** The SHA-256, in hex, of the text of each file that an entry's `source` names. */
  readonly sources?: Readonly<Record<string, string>>
  /** How many events follow. Without it, a trace cut between two roots reads as a shorter run. */
  readonly events?: number
}

export interface SourcePosition {
  readonly file: string
  readonly line: number
}

export interface EnterEvent {
  /** A number that no other call of the trace has. */
  readonly enter: number
  readonly operation?: string
  /** In place of `operation`: a line of the function that is anchored to it. */
  readonly source?: SourcePosition
  /** Equal for the same object. */
  readonly receiver?: string
  /** The caller, or `null` for none. Without it, the call nests in the innermost open one. */
  readonly parent?: number | null
  /** A cache answered. That needs permission like any other request. */
  readonly cached?: boolean
  /** An engine ran it again, and no code asked for it. */
  readonly revalidation?: boolean
  /** It may have had a caller that could not be seen, which is a gap. */
  readonly unknownCaller?: boolean
}

export interface ExitEvent {
  readonly exit: number
}

export interface CreateEvent {
  /** The id of the context that was constructed. */
  readonly create: string
  readonly parent?: number | null
}

export interface GapEvent {
  readonly gap: string
}

export type TraceEvent = EnterEvent | ExitEvent | CreateEvent | GapEvent

export type Trace = readonly [TraceHeader, ...TraceEvent[]]

export function formatTrace([header, ...events]: Trace): string {
  const lines = [{ ...header, events: events.length }, ...events]
  return lines.map((line) => `${JSON.stringify(line)}\n`).join('')
}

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
  if (!isObject(value) || !('sageTrace' in value)) return messages.notATrace
  if (value.sageTrace !== 1) return messages.unknownVersion(JSON.stringify(value.sageTrace))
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
    } else {
      const absent = Object.keys(shape).filter((name) => !(name in fields))
      const nearest = nearestName(key, absent)
      if (nearest) return messages.unknownField(key, nearest)
    }
  }
  return undefined
}
