import type { Code, Fault } from '../diagnostics/index.ts'
import * as messages from '../diagnostics/messages/observed.ts'
import { nearestName } from '../diagnostics/suggest.ts'
import { Bans } from './bans.ts'
import type { Finding } from './finding.ts'
import { Frame, type Origin, pathOf, shortened, stackOf } from './frame.ts'
import { isTarget, type Policy, Rules } from './policy.ts'
import { mayHoldReceiver } from './receivers.ts'

const MOST_LATE_CALLS = 256
const MOST_OPEN_REPORTED = 200
/** Each suggestion looks at every operation. */
const MOST_SUGGESTIONS = 100

/** A finding costs as much as its path is long, so a user that has enough of them may say so. */
export interface Demand {
  readonly deepestWanted: number
  wants(code: Code, severity: Finding['severity']): boolean
}

const EVERY_FINDING: Demand = { deepestWanted: Infinity, wants: () => true }

/** Holds each call to the contracts. It keeps no call, so its user decides what is remembered. */
export class Checker {
  readonly policy: Policy
  /** Absent if any operation may be a root. */
  readonly #roots: ReadonlySet<string> | undefined
  readonly #onFinding: (finding: Finding) => void
  readonly #demand: Demand
  readonly #noBans = new Bans()

  constructor(
    policy: Policy,
    roots: readonly string[] | undefined,
    onFinding: (finding: Finding) => void,
    demand = EVERY_FINDING,
  ) {
    this.policy = policy
    this.#roots = roots && new Set(roots)
    this.#onFinding = onFinding
    this.#demand = demand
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
    const rules = this.policy.rulesOf(operation)
    const isLong = caller !== undefined && caller.lateCalls >= MOST_LATE_CALLS
    const parent = isLong ? shortened(caller, this.#noBans) : caller
    const frame = new Frame(id, rules, parent, receiver, origin, this.#noBans)

    if (!rules.isKnown) this.report('error', messages.unknownOperation(operation), frame)
    if (origin === 'unknown') this.report('gap', messages.unknownCaller(operation), frame)
    if (origin === 'request') this.#checkPermission(frame)
    if (parent && mayBeForbidden(frame, parent)) this.#checkProhibitions(frame)
    return frame
  }

  /** A call whose operation cannot be told. The prohibitions around it still hold below it. */
  enterOpaque(id: number, label: string, parent: Frame | undefined, why: Fault): Frame {
    const rules = new Rules(label, undefined)
    const frame = new Frame(id, rules, parent, undefined, 'request', this.#noBans)
    frame.isOpaque = true
    this.report('gap', why, frame)
    return frame
  }

  /** Code outside every operation has no envelope, and may construct any context. */
  create(context: string, creator: Frame | undefined): void {
    if (!creator || creator.isOpaque) return
    const { id, envelope } = creator.rules
    if (envelope.creates.some((creation) => creation.context === context)) return
    this.report('error', messages.uncreated(id, context), creator)
  }

  /** A run that breaks off in a deep stack would give each open call a path of that length. */
  reportOpen(frames: readonly Frame[]): void {
    for (const frame of frames.slice(-MOST_OPEN_REPORTED)) {
      this.report('gap', messages.neverEnded(frame.rules.id), frame)
    }
  }

  reportsAt({ depth }: Frame): boolean {
    return depth <= this.#demand.deepestWanted
  }

  report(severity: Finding['severity'], fault: Fault, frame?: Frame): void {
    if ((frame && !this.reportsAt(frame)) || !this.#demand.wants(fault.code, severity)) return
    this.#onFinding({ ...fault, severity, path: pathOf(frame), ...(frame && { call: frame.id }) })
  }

  #checkPermission(frame: Frame): void {
    const { parent, rules, receiver } = frame
    if (!parent) {
      if (this.isRoot(rules.id)) return
      return this.report('error', messages.notARoot(rules.id, this.#roots!), frame)
    }

    const leave = parent.rules.leaveFor(rules)
    if (leave === 'any' || parent.isOpaque) return

    const caller = parent.rules.id
    if (leave === 'none') {
      const forbidden = parent.bans.reachedFrom(rules, this.policy)
      this.report('error', messages.undeclared(caller, rules.id, forbidden), frame)
    } else if (receiver === undefined || parent.receiver === undefined) {
      this.report('gap', messages.missingReceiver(caller, rules.id), frame)
    } else if (receiver !== parent.receiver) {
      this.report('error', messages.otherReceiver(caller, rules.id), frame)
    }
  }

  #checkProhibitions(frame: Frame): void {
    if (!this.reportsAt(frame)) return
    const path = pathOf(frame)
    const callee = frame.rules.id

    for (const ancestor of stackOf(frame.parent)) {
      const breach = breachOf(ancestor, frame)
      if (!breach || !this.#demand.wants('calls.forbidden', breach.severity)) continue

      const { severity, index } = breach
      const { id: operation, envelope } = ancestor.rules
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
function mayBeForbidden({ rules, receiver }: Frame, { bans, guarded }: Frame): boolean {
  const ban = bans.on(rules)
  if (ban !== 'same') return ban === 'any'
  if (receiver === undefined) return true
  return mayHoldReceiver(guarded, receiver) || mayHoldReceiver(guarded, undefined)
}

/** The ancestor's first clause that the call breaks, or else the first that it may break. */
function breachOf(
  ancestor: Frame,
  { rules, receiver }: Frame,
): { severity: Finding['severity']; index: number } | undefined {
  const { forbids } = ancestor.rules.envelope
  const areKnown = receiver !== undefined && ancestor.receiver !== undefined
  const areSame = areKnown && receiver === ancestor.receiver

  const broken = forbids.findIndex(
    (one) => isTarget(one, rules.id) && (areSame || !one.sameReceiver),
  )
  if (broken >= 0) return { severity: 'error', index: broken }

  const undecided = areKnown ? -1 : forbids.findIndex((one) => isTarget(one, rules.id))
  return undecided >= 0 ? { severity: 'gap', index: undecided } : undefined
}
