// @sage marker crate::syntax
// @sage marker crate::syntax::Parser

export * from './parse.ts'
export * from './tree.ts'
