import {
  Checker,
  entryOf,
  type Finding,
  type Frame,
  messages,
  type Policy,
  type TraceEvent,
} from '@unplugin-sage/core/observe'
import { Recorder } from './recorder.ts'
import { createReport, type Report } from './report.ts'

/** One call of `observe`. It keeps everything. */
export class Observation extends Recorder {
  readonly #roots: readonly string[]
  readonly #findings: Finding[] = []
  readonly #frames: Frame[] = []
  /** A frame is an entry and a number an exit. Events are made only if the trace is read. */
  readonly #log: (Frame | number | TraceEvent)[] = []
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
    this.#frames.push(frame)
    this.#log.push(frame)
  }

  protected exited({ id }: Frame): void {
    this.#log.push(id)
  }

  override create(policy: Policy, context: string, creator: Frame | undefined): void {
    super.create(policy, context, creator)
    this.#log.push({ create: context, parent: creator?.id ?? null })
  }

  /** Each reason is reported once. */
  gap(reason: string, help?: string): void {
    if (this.#gaps.has(reason)) return
    this.#gaps.add(reason)
    const fault = { ...messages.reportedGap(reason), ...(help && { help }) }
    this.#findings.push({ ...fault, severity: 'gap', path: [] })
    this.#log.push({ gap: reason })
  }

  /** Whether a call that comes out of nowhere can be nothing but a root. */
  takesAsRoot(operation: string): boolean {
    return this.calls === 0 || (this.openCalls === 0 && this.#roots.includes(operation))
  }

  finish(): Report {
    this.isActive = false
    this.#checker?.reportOpen(this.#frames.filter(({ isOpen }) => isOpen))
    return createReport({
      findings: this.#findings,
      frames: this.#frames,
      seesCreations: true,
      trace: () => [{ sageTrace: 1, roots: this.#roots }, ...this.#log.map(eventOf)],
    })
  }
}

function eventOf(logged: Frame | number | TraceEvent): TraceEvent {
  if (typeof logged === 'number') return { exit: logged }
  return 'rules' in logged ? entryOf(logged) : logged
}
