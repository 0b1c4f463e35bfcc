export * from './node.ts'
export * from './read-tree.ts'
