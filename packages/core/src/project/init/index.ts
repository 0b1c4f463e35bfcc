export { applyChanges, type FileChange } from '../../host/index.ts'
export * from './plan-init.ts'
export * from './plan-boundaries.ts'
