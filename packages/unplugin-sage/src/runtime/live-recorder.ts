import {
  type Batch,
  callOf,
  Checker,
  type Finding,
  type Frame,
  keyOf,
  messages,
  MOST_CALLS,
  MOST_FINDINGS,
  type Policy,
} from '@unplugin-sage/core/observe'
import { stack } from './activation.ts'
import { type Context, contextOf, Recorder } from './recorder.ts'

const BATCH_MS = 100

/** Checks every call of a running app, and sends the dev server a bounded part of them. */
export class LiveRecorder extends Recorder {
  readonly #run = Math.random().toString(36).slice(2, 10)
  readonly #checker: Checker
  readonly #send: (batch: Batch) => void
  readonly #root = contextOf(this)
  readonly #unknown = contextOf(this, undefined, true)
  readonly #findings = new Map<string, { finding: Finding; count: number; calls: number[] }>()
  #frames: Frame[] = []
  #sentOpen: Frame[] = []
  #sentCalls = 0
  #droppedFindings = 0
  #isScheduled = false

  constructor(policy: Policy, roots: readonly string[] | undefined, send: (batch: Batch) => void) {
    super()
    this.#send = send
    this.#checker = new Checker(policy, roots, (finding) => this.#found(finding))
    this.#checker.checkRoots()
  }

  checkerFor(): Checker {
    return this.#checker
  }

  gap(reason: string): void {
    this.#checker.report('gap', messages.reportedGap(reason))
  }

  /** In a browser, a call with no context may be the work of any operation that is waiting. */
  outermostContext(): Context {
    const isEvent = (globalThis as { event?: unknown }).event !== undefined
    return stack.storage || this.openCalls === 0 || isEvent ? this.#root : this.#unknown
  }

  /** The dev server must know which calls came before a hot update. */
  noteUpdate(): void {
    if (this.calls > 0) this.#flush(true)
  }

  protected entered(frame: Frame): void {
    if (this.#frames.length < MOST_CALLS) this.#frames.push(frame)
    this.#schedule()
  }

  protected exited(): void {
    this.#schedule()
  }

  #found(finding: Finding): void {
    this.#schedule()
    const key = keyOf(finding)
    if (!this.#findings.has(key) && this.#findings.size < MOST_FINDINGS) {
      this.#findings.set(key, { finding, count: 0, calls: [] })
    }

    const found = this.#findings.get(key)
    if (!found) {
      this.#droppedFindings++
      return
    }

    found.count++
    const isListed = this.#frames.length < MOST_CALLS && found.calls.length < MOST_CALLS
    if (isListed && finding.call !== undefined) found.calls.push(finding.call)
  }

  #schedule(): void {
    if (this.#isScheduled) return
    this.#isScheduled = true
    const timer: { unref?(): unknown } = setTimeout(() => this.#flush(), BATCH_MS)
    timer.unref?.()
  }

  #flush(endsAtUpdate?: boolean): void {
    const batch: Batch = {
      run: this.#run,
      calls: this.#frames.map((frame) => ({ ...callOf(frame), isOpen: frame.isOpen })),
      ended: this.#sentOpen.filter(({ isOpen }) => !isOpen).map(({ id }) => id),
      findings: [...this.#findings.values()],
      checkedCalls: this.calls - this.#sentCalls,
      droppedFindings: this.#droppedFindings,
      endsAtUpdate,
    }

    const stillOpen = [...this.#sentOpen, ...this.#frames].filter(({ isOpen }) => isOpen)
    this.#sentOpen = stillOpen.slice(-MOST_CALLS)
    this.#sentCalls = this.calls
    this.#frames = []
    this.#findings.clear()
    this.#droppedFindings = 0
    this.#isScheduled = false
    if (this.isActive) this.#send(batch)
  }
}
