import type { Rule } from './rule.ts'

/** Faults that only a real run shows. It also breaks `calls.declared` and `calls.forbidden`. */
export const observedRules = {
  'calls.unknown_operation': { reason: 'Every observed call is of an operation of the model.' },
  'calls.roots': { reason: 'A call without a caller is of one of the allowed roots.' },
  'calls.balanced': { reason: 'A call ends, and before the call that it is nested in.' },
  'calls.unobserved': { reason: 'Every call of a run is seen, with its operation and its caller.' },
  'envelopes.receiver_calls': {
    reason: 'A call that only `self.` or a dispatch permits stays on the same receiver.',
  },
  'trace.malformed': {
    reason: 'A trace is a header and then one event a line, in the order in which they happened.',
  },
} satisfies Record<string, Rule>
