// @sage marker crate::syntax
// @sage marker crate::syntax::Parser

export * from './boundary-tree.ts'
export * from './parse.ts'
export * from './tree.ts'
