/** What a change to a function or a type touches. */
import {
  type Certainty,
  type Definition,
  definitionAt,
  indexCalls,
  indexTypeUses,
  isInTest,
  membersOf,
  overridesOf,
  type Subtype,
  subtypesOf,
} from '../graph/index.ts'
import { type CodeGraph, isType, type SymbolRef } from '../source/index.ts'
import { type CallerInfo, countDirectCallers, describeCaller, walkCallers } from './callers.ts'
import {
  type CodeView,
  type Counted,
  counted,
  type Counts,
  DEFAULT_LIMIT,
  describeSymbol,
  describeUse,
  type SymbolInfo,
  type UseInfo,
} from './describe.ts'

export interface ImplementationInfo extends SymbolInfo {
  status: Certainty
}

export interface TouchedFile {
  file: string
  status: Certainty
}

export interface Impact {
  symbol: SymbolInfo
  /** A type's subtypes, or the methods that implement or override a method. */
  implementations: Counted<ImplementationInfo>
  /** Where a type stands in a parameter, a result or a field. */
  typeUses: Counted<UseInfo>
  /** Direct and indirect callers of the symbol, of its members and of their implementations. */
  callers: Counted<CallerInfo>
  directCallers: Counts
  /** The files that hold any of the above. */
  files: Counted<TouchedFile>
  /** Those in which test code is touched. */
  tests: Counted<TouchedFile>
  /** Calls of the symbol's name that the index could not follow. */
  unresolvedCalls: number
}

interface Touch {
  node: Definition
  status: Certainty
}

/** @sage crate::query::Tools::impact */
export function analyzeImpact(view: CodeView, ref: SymbolRef, limit = DEFAULT_LIMIT): Impact {
  const { graph } = view
  const definition = definitionAt(graph, ref)
  const subtypes = isType(definition.symbol) ? subtypesOf(graph, definition) : []
  const overrides = [...overridesOf(graph, definition)].map(([node, status]) => ({ node, status }))

  const changed = changedWith(graph, definition, subtypes)
  const callers = walkCallers(graph, changed).reached
  const typeUses = indexTypeUses(graph)
    .usesOf(definition)
    .filter(({ site }) => site.role !== 'supertype')

  const touches: Touch[] = [
    ...[...changed].map(([node, status]) => ({ node, status })),
    ...subtypes.map(({ clause, status }) => ({ node: clause.from, status })),
    ...typeUses.map(({ from, status }) => ({ node: from, status })),
    ...callers,
  ]
  const tests = touches.filter(({ node }) => isInTest(node))

  return {
    symbol: describeSymbol(view, definition),
    implementations: counted([...subtypes, ...overrides], limit, (one) =>
      'clause' in one
        ? describeSubtype(view, one)
        : { ...describeSymbol(view, one.node), status: one.status },
    ),
    typeUses: counted(typeUses, limit, (use) => describeUse(view, use)),
    callers: counted(callers, limit, (reached) => describeCaller(view, reached)),
    directCallers: countDirectCallers(graph, changed),
    files: filesOf(view, touches, limit),
    tests: filesOf(view, tests, limit),
    unresolvedCalls: indexCalls(graph).unresolvedLike(definition).length,
  }
}

export function describeSubtype(view: CodeView, { clause, status }: Subtype): ImplementationInfo {
  const { subtype, subtypeName, from, site } = clause
  if (subtype) return { ...describeSymbol(view, subtype), status }
  // A type from elsewhere has no place here but that of its `impl`.
  return {
    name: subtypeName,
    kind: 'struct',
    file: view.showPath(from.file),
    line: site.line,
    status,
  }
}

/** The definition, its members, its subtypes, and whatever stands in for any of them. */
function changedWith(
  graph: CodeGraph,
  definition: Definition,
  subtypes: readonly Subtype[],
): Map<Definition, Certainty> {
  const changed = new Map<Definition, Certainty>()
  const add = (node: Definition, status: Certainty): void => {
    if (changed.get(node) !== 'resolved') changed.set(node, status)
  }

  const subtypesOfOwner = (owner: Definition): readonly Subtype[] =>
    owner === definition ? subtypes : subtypesOf(graph, owner)

  for (const member of [
    definition,
    ...(isType(definition.symbol) ? membersOf(graph, definition) : []),
  ]) {
    add(member, 'resolved')
    for (const [override, status] of overridesOf(graph, member, subtypesOfOwner)) {
      add(override, status)
    }
  }
  for (const { clause, status } of subtypes) if (clause.subtype) add(clause.subtype, status)
  return changed
}

function filesOf(view: CodeView, touches: readonly Touch[], limit: number): Counted<TouchedFile> {
  const statuses = new Map<string, Certainty>()
  for (const { node, status } of touches) {
    if (statuses.get(node.file) !== 'resolved') statuses.set(node.file, status)
  }
  const files = [...statuses].map(([file, status]) => ({ file, status }))
  return counted(files, limit, ({ file, status }) => ({ file: view.showPath(file), status }))
}
