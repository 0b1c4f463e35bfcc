import type { Fault } from '../diagnostics/index.ts'
import * as messages from '../diagnostics/messages/observed.ts'
import { type Call, callOf } from './call.ts'
import { Checker } from './checker.ts'
import type { Finding } from './finding.ts'
import { type Locate, Playback } from './playback.ts'
import { type Envelopes, Policy } from './policy.ts'
import { faultOfEvent, faultOfHeader, type TraceEvent, type TraceHeader } from './trace.ts'

/** Each finding holds its whole path, so a deep trace that is wrong throughout would cost n². */
const DEEP = 256
const MOST_DEEP_FINDINGS = 200
const TOO_MANY_DEEP = messages.reportedGap(
  `after ${MOST_DEEP_FINDINGS} findings more than ${DEEP} calls deep, no more of that depth are listed`,
)

export interface TraceFinding extends Finding {
  /** The trace's line, counted from 1. */
  readonly line: number
}

export interface TraceStep {
  readonly line: number
  readonly event: TraceEvent
  /** The call that this line begins. */
  readonly entered?: Call
  /** The number of the call that this line ends. An exit out of order ends none. */
  readonly exited?: number
}

export interface ReplayOptions {
  /** Maps source positions. Without it, each one is a gap. */
  readonly locate?: Locate
  onStep?(this: void, step: TraceStep): void
}

export interface Replay {
  /** Absent if the text is no trace at all. */
  readonly header?: TraceHeader
  /** By line. Reading stops at the first `trace.malformed`, since all after it is in doubt. */
  readonly findings: readonly TraceFinding[]
  readonly calls: number
}

export function headerOf(text: string): TraceHeader | undefined {
  const first = readLines(text).next().value?.value
  return faultOfHeader(first) ? undefined : (first as TraceHeader)
}

/**
 * Checks the text of a trace. Whatever the text holds, this gives findings and never throws.
 * @sage crate::observe::Traces::replay
 */
export function replayTrace(
  text: string,
  envelopes: Envelopes,
  options: ReplayOptions = {},
): Replay {
  const lines = readLines(text)
  const { value: first = { line: 1, value: undefined } } = lines.next()
  const headerFault = faultOfHeader(first.value)
  if (headerFault) return { findings: [malformed(headerFault, first.line)], calls: 0 }

  const header = first.value as TraceHeader
  const findings: TraceFinding[] = []
  const entryLines = new Map<number, number>()
  let { line } = first
  let events = 0
  let deepFindings = 0
  let hasEnded = false
  const checker = new Checker(new Policy(envelopes), header.roots, (finding) => {
    if (finding.path.length > DEEP) deepFindings++
    findings.push({ ...finding, line: (hasEnded && entryLines.get(finding.call!)) || line })
  })
  const playback = new Playback(checker, options.locate)
  const isOpen = (call?: number): boolean => playback.frames.get(call!)?.isOpen === true
  checker.checkRoots()

  for (const next of lines) {
    line = next.line
    events++
    const event = next.value as TraceEvent
    const { enter, exit } = (event ?? {}) as { enter?: number; exit?: number }
    const wasOpen = isOpen(exit)
    const fault = next.fault ?? faultOfEvent(event) ?? playback.play(event)
    if (fault) {
      return { header, findings: [...findings, malformed(fault, line)], calls: entryLines.size }
    }

    if (deepFindings >= MOST_DEEP_FINDINGS && checker.deepestReported > DEEP) {
      checker.deepestReported = DEEP
      checker.report('gap', TOO_MANY_DEEP)
    }

    if (enter != null) entryLines.set(enter, line)
    options.onStep?.({
      line,
      event,
      ...(enter != null && { entered: callOf(playback.frames.get(enter)!) }),
      ...(wasOpen && !isOpen(exit) && { exited: exit }),
    })
  }

  if ((header.events ?? events) !== events) {
    findings.push(malformed(messages.wrongLength(header.events!, events), line))
  }
  hasEnded = true
  checker.reportOpen(playback.openFrames)
  if (entryLines.size === 0 && findings.length === 0) checker.report('gap', messages.noCalls)
  return { header, findings: findings.sort((a, b) => a.line - b.line), calls: entryLines.size }
}

function malformed(fault: Fault, line: number): TraceFinding {
  return { ...fault, severity: 'error', path: [], line }
}

interface Line {
  readonly line: number
  readonly value: unknown
  readonly fault?: Fault
}

/** Each line that is not blank. */
function* readLines(text: string): Generator<Line, undefined> {
  for (let start = 0, line = 1; start < text.length; line++) {
    const lineBreak = text.indexOf('\n', start)
    const end = lineBreak < 0 ? text.length : lineBreak
    const json = text.slice(start, end).trim()
    start = end + 1
    if (json) yield { line, ...parse(json, start >= text.length) }
  }
}

function parse(json: string, isLast: boolean): Omit<Line, 'line'> {
  try {
    return { value: JSON.parse(json) }
  } catch {
    return { value: undefined, fault: messages.notJson(isLast && json.startsWith('{')) }
  }
}
