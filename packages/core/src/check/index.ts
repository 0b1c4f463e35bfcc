// @sage marker crate::check
// @sage marker crate::check::Checks

export { annotationPath, annotationText, namesIn, resolveAnnotation } from './annotation.ts'
export * from './baseline.ts'
export * from './boundaries/index.ts'
export { type CallChain, stepsOf } from './call-chains.ts'
export * from './code.ts'
export type { Anchor, Correspondence } from './correspondence.ts'
export * from './crates.ts'
export { importsBetweenCrates } from './imports.ts'
export { mapFilesToPackages, type Package } from './packages.ts'
export * from './table.ts'
export { Unclaimed } from './unclaimed.ts'
export * from './verdict.ts'
export type * from './written-calls.ts'
export { permittedAndWrittenHops, writtenHops } from './written-hops.ts'
