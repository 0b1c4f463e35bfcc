export { type CallerInfo, type Callers, findCallers } from './callers.ts'
export type { Capped } from './collections.ts'
export type { CodeView, Counted, Counts, SiteInfo, SymbolInfo, UseInfo } from './describe.ts'
export { analyzeImpact, type Impact } from './impact.ts'
