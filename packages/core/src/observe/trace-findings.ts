import type { Fault } from '../diagnostics/index.ts'
import * as messages from '../diagnostics/messages/trace.ts'
import type { Finding } from './finding.ts'

/** Each finding holds its whole path, so a deep trace that is wrong throughout would cost n². */
const DEEP = 256
const MOST_DEEP = 200
/** Each code's errors and gaps count apart, so that a flood of one kind hides no other. */
const MOST_OF_A_KIND = 10_000

export interface TraceFinding extends Finding {
  /** The trace's line, counted from 1. */
  readonly line: number
}

/** What a replay has found, within bounds. A gap says where a bound was met. */
export class TraceFindings {
  readonly #findings: TraceFinding[] = []
  readonly #counts = new Map<string, number>()
  #deep = 0
  #deepestWanted = Infinity

  get isEmpty(): boolean {
    return this.#findings.length === 0
  }

  /** The greatest depth at which a finding is still worth working out after this line. */
  deepestWantedAfter(line: number): number {
    if (this.#deep >= MOST_DEEP && this.#deepestWanted > DEEP) {
      this.#deepestWanted = DEEP
      this.addFault('gap', messages.manyDeepFindings(MOST_DEEP, DEEP), line)
    }
    return this.#deepestWanted
  }

  add(finding: Finding, line: number): void {
    const { code, severity, path } = finding
    const kind = `${severity} ${code}`
    const earlier = this.#counts.get(kind) ?? 0
    this.#counts.set(kind, earlier + 1)
    if (path.length > DEEP) this.#deep++

    if (earlier < MOST_OF_A_KIND) this.#findings.push({ ...finding, line })
    if (earlier === MOST_OF_A_KIND) {
      this.addFault('gap', messages.manyFindings(MOST_OF_A_KIND, finding), line)
    }
  }

  /** One that concerns the trace and no call. It is always listed. */
  addFault(severity: Finding['severity'], fault: Fault, line: number): void {
    this.#findings.push({ ...fault, severity, path: [], line })
  }

  byLine(): TraceFinding[] {
    return this.#findings.sort((a, b) => a.line - b.line)
  }
}
