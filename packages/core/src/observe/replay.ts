import type { Fault } from '../diagnostics/index.ts'
import { noCalls } from '../diagnostics/messages/observed.ts'
import * as messages from '../diagnostics/messages/trace.ts'
import { type Call, callOf } from './call.ts'
import { Checker } from './checker.ts'
import type { Finding } from './finding.ts'
import { type Line, readLines } from './lines.ts'
import { type Locate, Playback } from './playback.ts'
import { type Envelopes, Policy } from './policy.ts'
import { type TraceFinding, TraceFindings } from './trace-findings.ts'
import type { TraceEvent, TraceHeader } from './trace.ts'
import { faultOfEvent, faultOfHeader } from './validate.ts'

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
  const findings = new TraceFindings()
  const lines = readLines(text)
  const first: Line = lines.next().value ?? { line: 1 }
  const headerFault = faultOfFirstLine(first)
  if (headerFault) {
    findings.addFault('error', headerFault, first.line)
    return { findings: findings.byLine(), calls: 0 }
  }

  const header = first.value as TraceHeader
  const entryLines = new Map<number, number>()
  const outcome = (): Replay => ({ header, findings: findings.byLine(), calls: entryLines.size })
  let { line } = first
  let events = 0
  let hasEnded = false

  const onFinding = (finding: Finding): void => {
    // A call that never ended is shown where it began.
    findings.add(finding, hasEnded ? entryLines.get(finding.call!)! : line)
  }
  const checker = new Checker(new Policy(envelopes), header.roots, onFinding, findings)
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
      findings.addFault('error', fault, line)
      return outcome()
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
    findings.addFault('error', messages.wrongLength(header.events!, events), line)
  }
  hasEnded = true
  checker.reportOpen(playback.openFrames)
  if (entryLines.size === 0 && findings.isEmpty) findings.addFault('gap', noCalls, line)
  return outcome()
}

/** Of text that is no JSON, the most useful thing to say is what a trace looks like. */
function faultOfFirstLine({ value, fault }: Line): Fault | undefined {
  const isJustNoJson = fault === messages.notJson || fault === messages.brokenOff
  return fault && !isJustNoJson ? fault : faultOfHeader(value)
}
