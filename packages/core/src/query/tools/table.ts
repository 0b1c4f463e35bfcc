import { UsageError } from '../../diagnostics/index.ts'
import { nearestNames, suggest } from '../lookup/nearest.ts'
import { boundariesTool } from './boundaries.ts'
import { analyzeImpactTool, findCallersTool, traceCallersTool } from './callers.ts'
import { canCallTool } from './can-call.ts'
import { canUseTool } from './can-use.ts'
import { contractTool } from './contract.ts'
import { findDefinitionTool } from './definition.ts'
import { dependenciesTool, importersTool } from './dependencies.ts'
import { dependencyGraphTool } from './dependency-graph.ts'
import { checkTool, explainViolationTool } from './diagnostics.ts'
import { traceEffectsTool } from './effects.ts'
import { exploreTool } from './explore.ts'
import { findExternalUsesTool } from './external-uses.ts'
import { analyzeFileTool } from './outline.ts'
import { findReferencesTool } from './references.ts'
import { searchFunctionsTool, searchStructsTool } from './search.ts'
import type { Tool } from './tool.ts'
import { repositoryTreeTool } from './tree.ts'
import { findImplementationsTool, findTypeUsagesTool } from './types.ts'

/** The one table behind `sage query` and `sage mcp`. */
export const TOOLS: readonly Tool[] = [
  exploreTool,
  searchFunctionsTool,
  searchStructsTool,
  analyzeFileTool,
  repositoryTreeTool,
  dependenciesTool,
  importersTool,
  dependencyGraphTool,
  findDefinitionTool,
  findReferencesTool,
  findCallersTool,
  traceCallersTool,
  analyzeImpactTool,
  findTypeUsagesTool,
  findImplementationsTool,
  findExternalUsesTool,
  traceEffectsTool,
  boundariesTool,
  canUseTool,
  contractTool,
  canCallTool,
  checkTool,
  explainViolationTool,
]

export function findTool(name: string): Tool {
  const tool = TOOLS.find((one) => one.name === name)
  if (tool) return tool

  const names = TOOLS.map((one) => one.name)
  const help = suggest(nearestNames(name, names), '`sage query` lists the tools')
  throw new UsageError(`there is no tool \`${name}\``, help)
}
