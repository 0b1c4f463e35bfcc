/** The methods that stand in for one another. */
import { type CodeGraph, isCallable, isType } from '../source/index.ts'
import { ancestorsOf, childrenOf, type Definition, definitionsIn } from './definitions.ts'
import { indexCalls } from './edges.ts'
import { type Clause, type Subtype, subtypesOf } from './hierarchy.ts'
import type { Certainty } from './walk.ts'

/** The methods that implement or override this one. */
export function overridesOf(
  graph: CodeGraph,
  method: Definition,
  subtypesOfOwner = (owner: Definition): readonly Subtype[] => subtypesOf(graph, owner),
): Map<Definition, Certainty> {
  const overrides = new Map<Definition, Certainty>()
  const [owner] = ancestorsOf(method)
  if (
    !owner ||
    !isType(owner.symbol) ||
    !isCallable(method.symbol) ||
    method.symbol.kind === 'constructor'
  ) {
    return overrides
  }

  for (const { clause, status } of subtypesOfOwner(owner)) {
    for (const override of methodsNamed(graph, clause, method)) overrides.set(override, status)
  }

  for (const candidate of candidatesThrough(graph, method)) {
    if (candidate !== method && !overrides.has(candidate)) overrides.set(candidate, 'ambiguous')
  }
  return overrides
}

/** An object literal has no clause, but it is a candidate wherever the method is called. */
function candidatesThrough(graph: CodeGraph, method: Definition): Definition[] {
  const calls = indexCalls(graph).through(method)
  return [...new Set(calls.map(({ targets }) => targets))].flat()
}

function methodsNamed(graph: CodeGraph, clause: Clause, { symbol }: Definition): Definition[] {
  const { subtype, subtypeName, site, from } = clause
  const hasName = (member: Definition): boolean => member.symbol.name === symbol.name
  if (from.facts.language !== 'rust') return subtype ? childrenOf(subtype).filter(hasName) : []

  // An `impl` block is no symbol. Its methods are those between its head and the next one's.
  const { inheritance } = graph.files.get(from.file)!.links
  const heads = inheritance.map(({ typeUse }) => from.facts.typeUses[typeUse].line)
  const nextHead = heads.reduce(
    (at, line) => (line > site.line ? Math.min(at, line) : at),
    Infinity,
  )
  const method = definitionsIn(from.facts).find(
    (member) =>
      hasName(member) &&
      member.symbol.owner === subtypeName &&
      member.symbol.line >= site.line &&
      member.symbol.line < nextHead,
  )
  return method ? [method] : []
}
