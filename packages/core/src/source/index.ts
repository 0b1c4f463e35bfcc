export * from './facts.ts'
export * from './graph.ts'
export type * from './language.ts'
export type * from './links.ts'
