// @sage marker crate
// @sage marker crate::project
// @sage marker crate::project::Project

export { writeBaseline } from './code/baseline-file.ts'
export { decodeText } from './decode.ts'
export { recordReview, startReview } from './evidence/save-review.ts'
export type { Inputs } from './inputs.ts'
export { realPath } from './model/locate.ts'
export { findOwningModel } from './model/owner.ts'
export { walkFolder } from './model/walk.ts'
export * from './project.ts'
export { NOTHING_CHECKED, type Result, type Results } from '../check/index.ts'
export { findRoot } from './root.ts'
export { loadSettings } from './settings/load.ts'
export * from './settings/settings.ts'
export * from './snapshot.ts'
export * from './source/index.ts'
export { replaceFile } from './write-file.ts'
export { locatorOf } from './trace-sources.ts'
