export * from './changes.ts'
export * from './plan-init.ts'
