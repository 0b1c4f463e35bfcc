// @sage marker crate::conformance
// @sage marker crate::conformance::Conformance

export { annotationPath, annotationText, namesIn, resolveAnnotation } from './annotation.ts'
export { type Arrival, chainOf } from './arrivals.ts'
export * from './baseline.ts'
export * from './breaches.ts'
export * from './check.ts'
export type { Anchor, Correspondence } from './correspondence.ts'
export * from './crates.ts'
export type { Finding } from './finding.ts'
export { type Call, nameOf, placeOfCall, type Routine } from './flow.ts'
export * from './operation-graphs.ts'
export { mapFilesToPackages, type Package } from './packages.ts'
export * from './permission.ts'
export { textOf } from './text-of.ts'
export type * from './written-calls.ts'
