import type { Code, Fault } from '../diagnostics/index.ts'
import * as messages from '../diagnostics/messages/trace.ts'
import type { Finding } from './finding.ts'

/** Each finding holds its whole path, so a deep trace that is wrong throughout would cost n². */
const DEEP = 256
const MOST_DEEP = 200
const MOST_DEEP_STEPS = 5_000_000
/** Each code's errors and gaps count apart, so that a flood of one kind hides no other. */
const MOST_OF_A_KIND = 10_000

export interface TraceFinding extends Finding {
  /** The trace's line, counted from 1. */
  readonly line: number
}

/** What a replay has found, within bounds. A gap says where a bound was met. */
export class TraceFindings {
  readonly #findings: TraceFinding[] = []
  readonly #counts = { error: new Map<Code, number>(), gap: new Map<Code, number>() }
  #deep = 0
  #deepSteps = 0
  #deepestWanted = Infinity

  get isEmpty(): boolean {
    return this.#findings.length === 0
  }

  /** The greatest depth at which a finding is still worth working out. */
  get deepestWanted(): number {
    return this.#deepestWanted
  }

  wants(code: Code, severity: Finding['severity']): boolean {
    return this.#counts[severity].get(code) !== MOST_OF_A_KIND + 1
  }

  add(finding: Finding, line: number): void {
    const { code, severity, path } = finding
    if (!this.wants(code, severity) || path.length > this.#deepestWanted) return
    if (path.length > DEEP && !this.#makeRoomForDeep(path.length, line)) return

    const count = (this.#counts[severity].get(code) ?? 0) + 1
    this.#counts[severity].set(code, count)
    if (count <= MOST_OF_A_KIND) this.#findings.push({ ...finding, line })
    else this.addFault('gap', messages.manyFindings(MOST_OF_A_KIND, finding), line)
  }

  /** One that concerns the trace and no call. It is always listed. */
  addFault(severity: Finding['severity'], fault: Fault, line: number): void {
    this.#findings.push({ ...fault, severity, path: [], line })
  }

  byLine(): TraceFinding[] {
    return this.#findings.sort((a, b) => a.line - b.line)
  }

  #makeRoomForDeep(steps: number, line: number): boolean {
    if (this.#deep === MOST_DEEP || this.#deepSteps > MOST_DEEP_STEPS) {
      this.#deepestWanted = DEEP
      this.addFault('gap', messages.manyDeepFindings(this.#deep, DEEP), line)
      return false
    }
    this.#deep++
    this.#deepSteps += steps
    return true
  }
}
