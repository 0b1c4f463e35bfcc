import type { Fault } from '../diagnostic.ts'
import { didYouMean, fault, listNames, MOST_NAMES_LISTED } from '../wording.ts'

const crateOf = (id: string): string => id.split('::', 1)[0]

/** How the envelope of `from` spells `id`. */
function pathFrom(from: string, id: string): string {
  const crate = crateOf(id)
  return crate === crateOf(from) ? `crate${id.slice(crate.length)}` : `$${id}`
}

export const unknownOperation = (id: string): Fault =>
  fault(
    'calls.unknown_operation',
    `the model has no operation \`${id}\``,
    'check that the run and the model are of the same project and version',
  )

export const unknownRoot = (id: string, nearest?: string): Fault =>
  fault(
    'calls.roots',
    `the root \`${id}\` is no operation of the model`,
    didYouMean(nearest, 'a root is a whole id, such as `shop::ui::View::draw`'),
  )

export function notARoot(id: string, roots: ReadonlySet<string>): Fault {
  const listed: string[] = []
  for (const root of roots) if (listed.push(root) === MOST_NAMES_LISTED) break

  const known = roots.size > 0 ? `, which are ${listNames(listed, roots.size)}` : ''
  const message = `\`${id}\` was called with no caller, and is not a root`
  return fault(
    'calls.roots',
    message,
    `add it to the roots${known}; \`observe\` without \`roots\` allows any`,
  )
}

/** `forbidden` is the callee, or an operation that it may lead to, if the stack forbids one. */
export function undeclared(caller: string, callee: string, forbidden?: string): Fault {
  const message = `\`${caller}\` called \`${callee}\`, which its envelope does not permit`
  return fault('calls.declared', message, `remove the call, ${remedy(caller, callee, forbidden)}`)
}

function remedy(caller: string, callee: string, forbidden: string | undefined): string {
  if (forbidden === callee) return 'which is also forbidden'
  if (forbidden) return `which may lead to the forbidden \`${forbidden}\``
  return `or add \`invokes ${pathFrom(caller, callee)}();\` to the envelope`
}

export const otherReceiver = (caller: string, callee: string): Fault =>
  fault(
    'envelopes.receiver_calls',
    `\`${caller}\` called \`${callee}\` on another receiver than its own`,
    `call it on the same object, or permit \`invokes ${pathFrom(caller, callee)}();\``,
  )

export const missingReceiver = (caller: string, callee: string): Fault =>
  fault(
    'envelopes.receiver_calls',
    `\`${caller}\` may call \`${callee}\` only on its own receiver, and a receiver is not known`,
    'give both calls a receiver, or permit the call by its class',
  )

export const forbidden = (ancestor: string, callee: string, declaredBy: string): Fault =>
  fault(
    'calls.forbidden',
    `\`${ancestor}\` reached \`${callee}\`, which it forbids` +
      (declaredBy === ancestor ? '' : ` as an override of \`${declaredBy}\``),
    'remove one call of the path, or the prohibition',
  )

export const perhapsForbidden = (ancestor: string, callee: string): Fault =>
  fault(
    'calls.forbidden',
    `\`${ancestor}\` forbids \`${callee}\` on its own receiver, and a receiver is not known`,
    'give both calls a receiver',
  )

export const uncreated = (caller: string, context: string): Fault =>
  fault(
    'envelopes.creates',
    `\`${caller}\` constructed the context \`${context}\`, which its envelope does not create`,
    `add \`creates name: ${pathFrom(caller, context)};\` to the envelope`,
  )

export const unknownCaller = (id: string): Fault =>
  fault(
    'calls.unobserved',
    `the caller of \`${id}\` is not known`,
    'await the call in an annotated file, or hand it on there as an inline function',
  )

export const unknownCreator = (id: string): string => `it is not known who constructed \`${id}\``

export const reportedGap = (reason: string): Fault => fault('calls.unobserved', reason)

export const neverEnded = (id: string): Fault =>
  fault(
    'calls.balanced',
    `the call of \`${id}\` never ended`,
    'the run or its trace was cut short, or the call was not awaited',
  )

export const endedEarly = (id: string, inner: string): Fault =>
  fault('calls.balanced', `\`${id}\` ended while its call of \`${inner}\` was still open`)

export const notOpen = (call: number): Fault =>
  fault(
    'calls.balanced',
    `call ${call} ends here, but is not open`,
    'check that no line was moved, repeated or lost',
  )

export const noCalls = fault('calls.unobserved', 'the trace holds no call')

export const unmapped = (file: string, line: number, reason: string): Fault =>
  fault('calls.unobserved', `${file}:${line} stands for no operation: ${reason}`)
