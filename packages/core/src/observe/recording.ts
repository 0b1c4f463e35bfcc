/** What a dev server remembers of the calls in its pages and its server code. */
import { isCode } from '../diagnostics/index.ts'
import type { Call } from './call.ts'
import { type Finding, keyOf } from './finding.ts'
import { isCount, isObject, isText, isTexts } from './validate.ts'

/** What a running program has seen since it last reported. */
export interface Batch {
  /** Tells one load of a page, or of the server code, from another. */
  readonly run: string
  readonly calls: readonly (Call & { readonly isOpen: boolean })[]
  /** Calls of earlier batches that have ended since. */
  readonly ended: readonly number[]
  readonly findings: readonly BatchFinding[]
  /** All that were checked, whether or not they are listed. */
  readonly checkedCalls: number
  readonly droppedFindings: number
  /** The program has just taken a hot update, so its later batches come from the new code. */
  readonly endsAtUpdate?: boolean
}

export interface BatchFinding {
  readonly finding: Finding
  readonly count: number
  /** The listed calls that it was found at. */
  readonly calls: readonly number[]
}

export interface RecordedCall extends Call {
  /** `id` and `parent` count within one run. */
  readonly run: string
  /** The name of Vite's environment, such as `client` or `ssr`. */
  readonly environment: string
  readonly isOpen: boolean
  /** The `id` of each finding at this call. */
  readonly findings: readonly number[]
}

export interface RecordedFinding extends Omit<Finding, 'call'> {
  readonly id: number
  /** How often it happened along this path. */
  readonly count: number
  /** The code was edited after it last happened, so it has no say in the verdict. */
  readonly isOutdated?: true
}

/** Plain JSON. */
export interface RecordingState {
  /** The latest calls, oldest first. The parent of one may have been dropped. */
  readonly calls: readonly RecordedCall[]
  readonly findings: readonly RecordedFinding[]
  readonly checkedCalls: number
  /** Checked, but not kept. */
  readonly droppedCalls: number
  readonly droppedFindings: number
}

export interface ReadonlyRecording {
  /** The same object until something changes. */
  current(): RecordingState
  /** Calls `listener` after each change. Returns a function that stops it. */
  subscribe(listener: () => void): () => void
}

export const MOST_CALLS = 2000
export const MOST_FINDINGS = 200

const MOST_RUNS = 100

export class Recording implements ReadonlyRecording {
  readonly #calls = new Map<string, RecordedCall>()
  readonly #findings = new Map<string, RecordedFinding>()
  readonly #listeners = new Set<() => void>()
  /** The latest runs, by their environments. One that is behind has yet to get an edit. */
  readonly #runs = new Map<string, { environment: string; isBehind: boolean }>()
  #nextId = 0
  #checkedCalls = 0
  #droppedFindings = 0
  #state: RecordingState | undefined

  current(): RecordingState {
    return (this.#state ??= {
      calls: [...this.#calls.values()],
      findings: [...this.#findings.values()],
      checkedCalls: this.#checkedCalls,
      droppedCalls: this.#checkedCalls - this.#calls.size,
      droppedFindings: this.#droppedFindings,
    })
  }

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  /** Gives the findings that are new, or new to this code. Anything but a batch is ignored. */
  add(batch: unknown, environment: string): RecordedFinding[] {
    if (!isBatch(batch)) return []
    const { run } = batch
    const wasBehind = this.#noteRun(batch, environment)
    // Old code runs on until its update arrives, so only what it never did before is news.
    const findings = batch.findings.filter(
      ({ finding }) => !wasBehind || !this.#findings.get(keyOf(finding))?.isOutdated,
    )
    if (wasBehind && findings.length === 0) return []

    this.#checkedCalls += batch.checkedCalls
    this.#droppedFindings += batch.droppedFindings

    for (const call of batch.calls) {
      this.#calls.set(`${run} ${call.id}`, { ...call, run, environment, findings: [] })
    }
    for (const id of batch.ended) this.#amend(run, id, () => ({ isOpen: false }))
    const added = findings.flatMap((found) => this.#addFinding(run, found) ?? [])
    for (const key of this.#calls.keys()) {
      if (this.#calls.size <= MOST_CALLS) break
      this.#calls.delete(key)
    }

    this.#changed()
    return added
  }

  clear(): void {
    this.#findings.clear()
    this.outdate()
  }

  /**
   * After an edit to the code. Its calls are dropped, and its findings marked until they recur. The
   * runs of `updated` environments will say when they have the new code, or be replaced.
   */
  outdate(updated: readonly string[] = []): void {
    for (const run of this.#runs.values()) run.isBehind ||= updated.includes(run.environment)
    for (const [key, finding] of this.#findings) {
      this.#findings.set(key, { ...finding, isOutdated: true })
    }
    this.#calls.clear()
    this.#checkedCalls = 0
    this.#droppedFindings = 0
    this.#changed()
  }

  /** Says whether the batch comes from older code. */
  #noteRun({ run, endsAtUpdate }: Batch, environment: string): boolean {
    const wasBehind = this.#runs.get(run)?.isBehind ?? false
    this.#runs.delete(run)
    this.#runs.set(run, { environment, isBehind: wasBehind && !endsAtUpdate })
    if (this.#runs.size > MOST_RUNS) this.#runs.delete(this.#runs.keys().next().value!)
    return wasBehind
  }

  #addFinding(run: string, { finding, count, calls }: BatchFinding): RecordedFinding | undefined {
    const key = keyOf(finding)
    if (this.#findings.get(key)?.isOutdated) this.#findings.delete(key)
    const earlier = this.#findings.get(key)
    if (!earlier && !this.#makeRoom()) {
      this.#droppedFindings += count
      return undefined
    }

    const { call: _call, ...rest } = finding
    const id = earlier?.id ?? this.#nextId++
    this.#findings.set(key, { ...rest, id, count: count + (earlier?.count ?? 0) })
    for (const call of calls) {
      this.#amend(run, call, ({ findings }) => ({ findings: [...new Set([...findings, id])] }))
    }
    return earlier ? undefined : this.#findings.get(key)
  }

  #makeRoom(): boolean {
    if (this.#findings.size < MOST_FINDINGS) return true
    const outdated = [...this.#findings].find(([, { isOutdated }]) => isOutdated)
    return outdated !== undefined && this.#findings.delete(outdated[0])
  }

  #amend(run: string, id: number, change: (call: RecordedCall) => Partial<RecordedCall>): void {
    const key = `${run} ${id}`
    const call = this.#calls.get(key)
    if (call) this.#calls.set(key, { ...call, ...change(call) })
  }

  #changed(): void {
    this.#state = undefined
    for (const listener of this.#listeners) listener()
  }
}

const isListOf = (value: unknown, fits: (item: unknown) => boolean): boolean =>
  Array.isArray(value) && value.every(fits)

/** A page may run an older runtime, or send anything else under the same event. */
function isBatch(value: unknown): value is Batch {
  return (
    isObject(value) &&
    isText(value.run) &&
    isCount(value.checkedCalls) &&
    isCount(value.droppedFindings) &&
    isListOf(value.ended, isCount) &&
    isListOf(value.calls, (call) => isObject(call) && isCount(call.id) && isText(call.operation)) &&
    isListOf(value.findings, isBatchFinding)
  )
}

function isBatchFinding(value: unknown): boolean {
  if (!isObject(value) || !isObject(value.finding)) return false
  const { code, severity, message, help = '', path } = value.finding
  return (
    isCount(value.count) &&
    isListOf(value.calls, isCount) &&
    isText(code) &&
    isCode(code) &&
    (severity === 'error' || severity === 'gap') &&
    isText(message) &&
    isText(help) &&
    isTexts(path)
  )
}
