// @sage marker crate::observe
// @sage marker crate::observe::Traces

export * from './call.ts'
export * from './checker.ts'
export * from './finding.ts'
export { type Frame, type Origin, stackOf } from './frame.ts'
export * from './places.ts'
export * from './playback.ts'
export { type Envelope, type Envelopes, Policy } from './policy.ts'
export * from './recording.ts'
export * from './replay.ts'
export type { TraceFinding } from './trace-findings.ts'
export * from './trace.ts'
export { faultOfEvent } from './validate.ts'
export * as messages from '../diagnostics/messages/observed.ts'
