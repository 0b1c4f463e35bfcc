import {
  Checker,
  type Envelope,
  type Finding,
  type Frame,
  messages,
  type Policy,
} from '@unplugin-sage/core/observe'
import { CallLog } from './call-log.ts'
import { Recorder } from './recorder.ts'
import { createReport, type Report, traceOf } from './report.ts'

/** By crate, a built file that it was loaded from, unless some module of it is instrumented. */
export type BuiltFiles = Map<string, string | undefined>

/** One call of `observe`. It keeps everything. */
export class Observation extends Recorder {
  readonly #roots: readonly string[] | undefined
  readonly #findings: Finding[] = []
  readonly #log = new CallLog()
  readonly #gaps = new Set<string>()
  readonly #calledOutside = new Set<string>()
  #checker: Checker | undefined

  constructor(roots: readonly string[] | undefined) {
    super()
    this.#roots = roots && [...roots]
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

  /** Whether a call with no context can only be a root. */
  takesAsRoot(operation: string): boolean {
    return this.calls === 0 || (this.openCalls === 0 && (this.#roots?.includes(operation) ?? true))
  }

  /** An operation has run during the observation, and on no one's behalf. */
  noteOutside(operation: string): void {
    if (this.#roots?.includes(operation) ?? true) this.#calledOutside.add(operation)
  }

  finish(builtFiles: BuiltFiles): Report {
    this.isActive = false
    this.#checker?.reportOpen(this.#log.openFrames)
    const { called } = this.#log
    this.#reportBuiltCrates(called, builtFiles)
    this.#reportMissedRoot(called)
    return createReport({
      findings: this.#findings,
      called,
      seesCreations: true,
      trace: () => traceOf(this.#roots, this.#log.events),
    })
  }

  /** A root that ran only outside the run may have served it through a socket, unchecked. */
  #reportMissedRoot(called: ReadonlySet<Frame['contract']>): void {
    const inside = new Set([...called].map(({ id }) => id))
    const missed = [...this.#calledOutside].find((id) => !inside.has(id))
    if (!missed) return
    this.gap(
      `\`${missed}\` was called during the run, but only outside it`,
      'if it serves a request of the test, start the server inside `observe`',
    )
  }

  /** Only those crates matter that the contract of some called operation speaks of. */
  #reportBuiltCrates(called: ReadonlySet<Frame['contract']>, builtFiles: BuiltFiles): void {
    for (const [crate, file] of builtFiles) {
      if (!file || ![...called].some(({ envelope }) => speaksOf(envelope, crate))) continue
      this.gap(
        `crate \`${crate}\` was loaded from ${file}, where no annotation is left, so its calls were not seen`,
        'in tests, alias the package to its source',
      )
    }
  }
}

function speaksOf({ invokes, forbids }: Envelope, crate: string): boolean {
  const targets = [...invokes, ...forbids].flatMap((clause) => clause.targets)
  return targets.some((id) => id.startsWith(`${crate}::`))
}
