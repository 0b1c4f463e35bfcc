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
export { faultOfEvent, formatTrace } from './trace.ts'
export type * from './trace.ts'
export * as messages from '../diagnostics/messages/observed.ts'
