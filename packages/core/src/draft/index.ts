// @sage marker crate::draft
// @sage marker crate::draft::Drafter

export type { AnnotatedFile, LeftOut } from './annotate/anchor-plan.ts'
export * from './boundaries/index.ts'
export type { Refusal } from './clauses.ts'
export * from './draft.ts'
export { spell } from './plan/names.ts'
export { isWanted } from './plan/selection.ts'
export { starterModel } from './starter.ts'
