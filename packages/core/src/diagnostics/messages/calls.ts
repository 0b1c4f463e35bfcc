import type { Fault } from '../diagnostic.ts'
import { fault } from '../wording.ts'

export const undeclared = (caller: string, callee: string, help: string): Fault =>
  fault(
    'calls.declared',
    `\`${caller}\` calls \`${callee}\`, which its envelope does not permit`,
    help,
  )

export function addClause(clause: string, depends?: string): string {
  const manifest = depends ? `, and \`${depends}\` to its crate's manifest` : ''
  return `remove the call, or add \`${clause}\` to the envelope${manifest}`
}

export const cannotBePermitted = (forbidder: string, target: string): string =>
  `remove the call: no clause can permit it while \`${forbidder}\` forbids \`${target}\``

export const abstractCaller = 'an abstract method may only call its overrides; give it an envelope'

export const forbidden = (forbidder: string, target: string): Fault =>
  fault(
    'calls.forbidden',
    `with this call, \`${forbidder}\` reaches \`${target}\`, which it forbids`,
    'remove one call of this path, or remove the prohibition',
  )

/** What leaves a chain open: a receiver of unknown type, a call that is not written, or a choice. */
export type Openness = 'name' | 'implicit' | 'candidates'

const HOW_TO_DECIDE: Record<Openness, string> = {
  name: 'give the receiver a type',
  implicit: 'make it explicit',
  candidates: 'annotate the member that it is called through',
}

export function mayBeUndeclared(
  name: string,
  caller: string,
  candidates: string[],
  openness: Openness,
): Fault {
  const others = candidates.length > 1 ? ' or others' : ''
  return fault(
    'calls.declared',
    `\`${name}\` may lead to \`${candidates[0]}\`${others}, which the envelope of \`${caller}\` does not permit`,
    `${HOW_TO_DECIDE[openness]}, or permit each candidate`,
  )
}

export const mayBeForbidden = (
  name: string,
  forbidder: string,
  target: string,
  openness: Openness,
): Fault =>
  fault(
    'calls.forbidden',
    `through \`${name}\`, \`${forbidder}\` may reach \`${target}\`, which it forbids`,
    `remove the call, or ${HOW_TO_DECIDE[openness]}, so that it can be decided`,
  )

export const unlistedImplementation = (
  implementation: string,
  member: string,
  forbidder: string,
  target: string,
): Fault =>
  fault(
    'calls.forbidden',
    `through \`${implementation}\`, \`${forbidder}\` may reach \`${target}\`, which it forbids`,
    `the code implements \`${member}\` with it, so model it as an \`override\`, in a class that \`extends\` that one`,
  )

export const mayBeOtherReceiver = (caller: string, callee: string, clause: string): Fault =>
  fault(
    'envelopes.receiver_calls',
    `\`${caller}\` may call \`${callee}\` only on itself, and this may be another receiver`,
    `call it on the receiver itself, or permit any receiver with \`${clause}\``,
  )

export const uncreated = (caller: string, context: string, help: string): Fault =>
  fault(
    'envelopes.creates',
    `\`${caller}\` constructs \`${context}\`, which its envelope does not create`,
    help,
  )

export const unlistedRead = (reader: string, field: string): Fault =>
  fault(
    'envelopes.reads',
    `\`${reader}\` reads \`${field}\`, which its envelope does not list`,
    `add \`reads self.${field};\` to the envelope`,
  )

export const unanchoredCall = (callee: string, isAtTop: boolean): Fault =>
  fault(
    'calls.unanchored',
    `\`${callee}\` is called from code that the model does not cover`,
    isAtTop
      ? 'move the call into a modelled function; accept an entry point with `sage check --update-baseline`'
      : 'add the calling function to the model, as `sage init --update --annotate` does',
  )

export const notes = {
  envelope: 'the envelope that lacks it',
  prohibition: (declaredBy: string): string => `\`${declaredBy}\` forbids it here`,
  calls: (caller: string, callee: string): string => `\`${caller}\` calls \`${callee}\``,
  mayCall: (caller: string, callee: string): string => `\`${caller}\` may call \`${callee}\``,
  everyCandidate: (name: string, callee: string): string =>
    `\`${name}\` is \`${callee}\` or another candidate, and each of them breaks the rule`,
  stored: (callee: string): string => `\`${callee}\` is stored here`,
  does: (caller: string, action: string, callee: string, isCertain: boolean): string =>
    `\`${caller}\` ${action} here, which ${isCertain ? 'runs' : 'may run'} \`${callee}\``,
  candidate: (id: string): string => `a candidate: \`${id}\``,
}

export const staleEntry = (code: string, subject: string, gone: number, count: number): Fault =>
  fault(
    'baseline.stale',
    gone === count
      ? `the baseline lists \`${code}\` in \`${subject}\`, which is mended`
      : `the baseline lists \`${code}\` in \`${subject}\` ${count} times, but ${count - gone} are left`,
    'run `sage check --update-baseline`, so that it cannot come back',
  )

export const staleStep = (code: string, subject: string, step: string): Fault =>
  fault(
    'baseline.stale',
    `the baseline lists \`${code}\` in \`${subject}\` with more of \`${step}\` than are left`,
    'run `sage check --update-baseline`, so that it cannot come back',
  )

const MOST_STEPS = 3

export function moreThanKnown(known: number, found: number, help: string | undefined): string {
  const reason = `the baseline knows ${known} of these ${found} faults, and cannot tell which`
  return help ? `${reason}; ${help}` : reason
}

export function newSteps(names: readonly string[], help: string | undefined): string {
  const shown = names.slice(0, MOST_STEPS).map((name) => `\`${name}\``)
  const rest = names.length > MOST_STEPS ? ` and ${names.length - MOST_STEPS} more` : ''
  const reason = `the baseline knows this fault, but not a new ${shown.join(', ')}${rest}`
  return help ? `${reason}; ${help}` : reason
}

export const damagedBaseline = (reason: string): Fault =>
  fault(
    'project.baseline',
    `the baseline cannot be used: ${reason}`,
    'mend it, or delete it and run `sage check --update-baseline`',
  )

export const newerBaseline = (version: number): Fault =>
  fault(
    'project.baseline',
    `the baseline has format version ${version}, which is newer than this program`,
    'upgrade unplugin-sage',
  )
