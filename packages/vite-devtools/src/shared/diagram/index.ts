export { callDiagram, type CallOptions, DEFAULT_DEPTH, DIRECTIONS } from './calls.ts'
export * from './diagram.ts'
export { modelDiagram, structureDiagram } from './structure.ts'
export { toDot, toMermaid } from './text.ts'
