// @sage marker crate::evidence
// @sage marker crate::evidence::Evidence

export * from './check.ts'
export * from './documents/document.ts'
export { nearestRule, prefixOf } from './names.ts'
export * from './reviews/format.ts'
export { formatPacket } from './reviews/packet.ts'
export { subjectOf } from './reviews/subject.ts'
export type * from './rules.ts'
