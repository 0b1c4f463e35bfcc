// @sage marker crate::source
// @sage marker crate::source::Languages

export * from './bundlers.ts'
export * from './facts.ts'
export * from './flow.ts'
export * from './graph.ts'
export type * from './language.ts'
export type * from './links.ts'
export * from './symbols.ts'
export * from './test-code.ts'
