export * from './node.ts'
export * from './read-tree.ts'
export * from './memory.ts'
