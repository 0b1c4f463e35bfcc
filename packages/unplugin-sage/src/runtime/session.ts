import {
  Checker,
  type Envelopes,
  faultOfEvent,
  type Finding,
  messages,
  Playback,
  Policy,
  type TraceEvent,
} from '@unplugin-sage/core/observe'
import { assertRoots, type ObserveOptions } from './observe.ts'
import { createReport, type Report, traceOf } from './report.ts'

export interface SessionOptions extends ObserveOptions {
  /** From `virtual:sage`, or as `sage contracts` prints them. */
  readonly contracts: Envelopes
}

export interface EnterOptions {
  /** Equal for the same object. */
  readonly receiver?: string
  /** The caller's number, or `null` for none. Without it, the innermost open call. */
  readonly parent?: number | null
  /** A cache answered. */
  readonly cached?: boolean
  /** An engine ran it again, and no code asked for it. */
  readonly revalidation?: boolean
}

/** None of its methods throws. What it cannot make sense of becomes a gap. */
export interface Session {
  /** Checks and records a call, and gives its number. */
  enter(this: void, operation: string, options?: EnterOptions): number
  exit(this: void, call: number): void
  /** Notes that something could not be observed, so that the run cannot pass. */
  gap(this: void, reason: string): void
  /** The run so far. A call that is still open is a gap. */
  report(this: void): Report
}

/** A session that is told of each call by hand, as by an engine's adapter. It needs no plugin. */
export function createSession(options: SessionOptions): Session {
  assertRoots(options, 'createSession')
  if (!options.contracts) throw new TypeError('createSession needs `contracts`')

  const roots = options.roots && [...options.roots]
  const findings: Finding[] = []
  const events: TraceEvent[] = []
  const checker = new Checker(new Policy(options.contracts), roots, (one) => findings.push(one))
  const playback = new Playback(checker)
  let calls = 0
  checker.checkRoots()

  function record(event: TraceEvent): void {
    const fault = faultOfEvent(event) ?? playback.play(event)
    if (fault) record({ gap: `an event was left out: ${fault.message}` })
    else events.push(event)
  }

  return {
    enter(operation, details) {
      record({ ...details, enter: ++calls, operation })
      return calls
    },
    exit: (call) => record({ exit: call }),
    gap: (reason) => record({ gap: reason }),

    report() {
      const [found, recorded] = [findings.length, events.length]
      checker.reportOpen(playback.openFrames)
      if (calls + found === 0) checker.report('gap', messages.noCalls)
      const unfinished = findings.splice(found)
      return createReport({
        findings: [...findings, ...unfinished],
        called: new Set([...playback.frames.values()].map(({ contract }) => contract)),
        seesCreations: false,
        trace: () => traceOf(roots, events.slice(0, recorded)),
      })
    },
  }
}
