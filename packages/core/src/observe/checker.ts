import type { Code, Fault } from '../diagnostics/index.ts'
import * as messages from '../diagnostics/messages/observed.ts'
import { nearestName } from '../diagnostics/suggest.ts'
import { ActiveProhibitions } from './active-prohibitions.ts'
import type { Finding } from './finding.ts'
import { Frame, type Origin, pathOf, shortened, stackOf } from './frame.ts'
import { isTarget, type Policy, IndexedContract } from './policy.ts'
import { mayHoldReceiver } from './receivers.ts'

const MOST_LATE_CALLS = 256
const MOST_OPEN_REPORTED = 200
/** Each suggestion looks at every operation. */
const MOST_SUGGESTIONS = 100

/** A finding costs as much as its path is long, so unwanted ones are skipped before they are built. */
export interface FindingFilter {
  readonly deepestWanted: number
  wants(code: Code, severity: Finding['severity']): boolean
}

const EVERY_FINDING: FindingFilter = { deepestWanted: Infinity, wants: () => true }

/** Holds each call to the contracts. It keeps no frame; its owner decides which to keep. */
export class Checker {
  readonly policy: Policy
  /** Absent if any operation may be a root. */
  readonly #roots: ReadonlySet<string> | undefined
  readonly #onFinding: (finding: Finding) => void
  readonly #filter: FindingFilter
  readonly #noProhibitions = new ActiveProhibitions()

  constructor(
    policy: Policy,
    roots: readonly string[] | undefined,
    onFinding: (finding: Finding) => void,
    filter = EVERY_FINDING,
  ) {
    this.policy = policy
    this.#roots = roots && new Set(roots)
    this.#onFinding = onFinding
    this.#filter = filter
  }

  checkRoots(): void {
    const unknown = [...(this.#roots ?? [])].filter((root) => !this.policy.knows(root))
    for (const [at, root] of unknown.entries()) {
      const nearest = at < MOST_SUGGESTIONS ? nearestName(root, this.policy.ids) : undefined
      this.report('gap', messages.unknownRoot(root, nearest))
    }
  }

  isRoot(operation: string): boolean {
    return this.#roots?.has(operation) ?? true
  }

  enter(
    id: number,
    operation: string,
    caller: Frame | undefined,
    receiver: string | undefined,
    origin: Origin,
  ): Frame {
    const contract = this.policy.contractOf(operation)
    const isLong = caller !== undefined && caller.lateCalls >= MOST_LATE_CALLS
    const parent = isLong ? shortened(caller, this.#noProhibitions) : caller
    const frame = new Frame(id, contract, parent, receiver, origin, this.#noProhibitions)

    if (!contract.isKnown) this.report('error', messages.unknownOperation(operation), frame)
    if (origin === 'unknown') this.report('gap', messages.unknownCaller(operation), frame)
    if (origin === 'request') this.#checkPermission(frame)
    if (parent && mayBeForbidden(frame, parent)) this.#checkProhibitions(frame)
    return frame
  }

  /** A call whose operation cannot be told. The prohibitions around it still hold below it. */
  enterOpaque(id: number, label: string, parent: Frame | undefined, why: Fault): Frame {
    const contract = new IndexedContract(label, undefined)
    const frame = new Frame(id, contract, parent, undefined, 'request', this.#noProhibitions)
    frame.isOpaque = true
    this.report('gap', why, frame)
    return frame
  }

  /** Code outside every operation has no envelope, and may construct any context. */
  create(context: string, creator: Frame | undefined): void {
    if (!creator || creator.isOpaque) return
    const { id, envelope } = creator.contract
    if (envelope.creates.some((creation) => creation.context === context)) return
    this.report('error', messages.uncreated(id, context), creator)
  }

  /** A run that breaks off in a deep stack would give each open call a path of that length. */
  reportOpen(frames: readonly Frame[]): void {
    for (const frame of frames.slice(-MOST_OPEN_REPORTED)) {
      this.report('gap', messages.neverEnded(frame.contract.id), frame)
    }
  }

  reportsAt({ depth }: Frame): boolean {
    return depth <= this.#filter.deepestWanted
  }

  report(severity: Finding['severity'], fault: Fault, frame?: Frame): void {
    if ((frame && !this.reportsAt(frame)) || !this.#filter.wants(fault.code, severity)) return
    this.#onFinding({ ...fault, severity, path: pathOf(frame), ...(frame && { call: frame.id }) })
  }

  #checkPermission(frame: Frame): void {
    const { parent, contract, receiver } = frame
    if (!parent) {
      if (this.isRoot(contract.id)) return
      return this.report('error', messages.notARoot(contract.id, this.#roots!), frame)
    }

    const permit = parent.contract.permitFor(contract)
    if (permit === 'any' || parent.isOpaque) return

    const caller = parent.contract.id
    if (permit === 'none') {
      const forbidden = parent.prohibitions.reachedFrom(contract, this.policy)
      this.report('error', messages.undeclared(caller, contract.id, forbidden), frame)
    } else if (receiver === undefined || parent.receiver === undefined) {
      this.report('gap', messages.missingReceiver(caller, contract.id), frame)
    } else if (receiver !== parent.receiver) {
      this.report('error', messages.otherReceiver(caller, contract.id), frame)
    }
  }

  #checkProhibitions(frame: Frame): void {
    if (!this.reportsAt(frame)) return
    const path = pathOf(frame)
    const callee = frame.contract.id

    for (const ancestor of stackOf(frame.parent)) {
      const breach = breachOf(ancestor, frame)
      if (!breach || !this.#filter.wants('calls.forbidden', breach.severity)) continue

      const { severity, index } = breach
      const { id: operation, envelope } = ancestor.contract
      const { declaredBy } = envelope.forbids[index]
      const fault =
        severity === 'error'
          ? messages.forbidden(operation, callee, declaredBy)
          : messages.perhapsForbidden(operation, callee)
      const prohibition = { operation, index, declaredBy }
      this.#onFinding({ ...fault, severity, path, call: frame.id, prohibition })
    }
  }
}

/** Spares a permitted call the walk over its ancestors. */
function mayBeForbidden(
  { contract, receiver }: Frame,
  { prohibitions, guardedReceivers }: Frame,
): boolean {
  const forbiddenOn = prohibitions.on(contract)
  if (forbiddenOn !== 'same') return forbiddenOn === 'any'
  if (receiver === undefined) return true
  return mayHoldReceiver(guardedReceivers, receiver) || mayHoldReceiver(guardedReceivers, undefined)
}

/** The ancestor's first clause that the call breaks, or else the first that it may break. */
function breachOf(
  ancestor: Frame,
  { contract, receiver }: Frame,
): { severity: Finding['severity']; index: number } | undefined {
  const { forbids } = ancestor.contract.envelope
  const areKnown = receiver !== undefined && ancestor.receiver !== undefined
  const areSame = areKnown && receiver === ancestor.receiver

  const broken = forbids.findIndex(
    (one) => isTarget(one, contract.id) && (areSame || !one.sameReceiver),
  )
  if (broken >= 0) return { severity: 'error', index: broken }

  const undecided = areKnown ? -1 : forbids.findIndex((one) => isTarget(one, contract.id))
  return undecided >= 0 ? { severity: 'gap', index: undecided } : undefined
}
