/** The trace format, version 1. Users keep these files, so it may grow but never change. */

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
