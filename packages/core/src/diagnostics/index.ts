export * from './suggest.ts'
export * from './usage-error.ts'
