import {
  Checker,
  type Finding,
  type Frame,
  messages,
  type Policy,
} from '@unplugin-sage/core/observe'
import { CallLog } from './call-log.ts'
import { Recorder } from './recorder.ts'
import { createReport, type Report } from './report.ts'

/** One call of `observe`. It keeps everything. */
export class Observation extends Recorder {
  readonly #roots: readonly string[]
  readonly #findings: Finding[] = []
  readonly #log = new CallLog()
  readonly #gaps = new Set<string>()
  #checker: Checker | undefined

  constructor(roots: readonly string[]) {
    super()
    this.#roots = [...roots]
  }

  /** The model arrives with the first instrumented module, which may load inside `observe`. */
  checkerFor(policy: Policy): Checker {
    if (!this.#checker) {
      this.#checker = new Checker(policy, this.#roots, (finding) => this.#findings.push(finding))
      this.#checker.checkRoots()
    }
    return this.#checker
  }

  protected entered(frame: Frame): void {
    this.#log.enter(frame)
  }

  protected exited(frame: Frame): void {
    this.#log.exit(frame)
  }

  override create(policy: Policy, context: string, creator: Frame | undefined): void {
    super.create(policy, context, creator)
    this.#log.add({ create: context, parent: creator?.id ?? null })
  }

  /** Each reason is reported once. */
  gap(reason: string, help?: string): void {
    if (this.#gaps.has(reason)) return
    this.#gaps.add(reason)
    const fault = { ...messages.reportedGap(reason), ...(help && { help }) }
    this.#findings.push({ ...fault, severity: 'gap', path: [] })
    this.#log.add({ gap: reason })
  }

  /** Whether a call that comes out of nowhere can be nothing but a root. */
  takesAsRoot(operation: string): boolean {
    return this.calls === 0 || (this.openCalls === 0 && this.#roots.includes(operation))
  }

  finish(): Report {
    this.isActive = false
    this.#checker?.reportOpen(this.#log.openFrames)
    return createReport({
      findings: this.#findings,
      called: this.#log.called,
      seesCreations: true,
      trace: () => [{ sageTrace: 1, roots: this.#roots }, ...this.#log.events],
    })
  }
}
