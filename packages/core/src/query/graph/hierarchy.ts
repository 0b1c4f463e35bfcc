/** Subtypes, members and the methods that stand in for one another. */
import { addTo, cached } from '../../collections/index.ts'
import {
  type CodeGraph,
  type Inheritance,
  type SymbolLink,
  type TypeUse,
} from '../../source/index.ts'
import {
  ancestorsOf,
  childrenOf,
  type Definition,
  definitionAt,
  definitionIn,
  definitionsIn,
  isCallable,
  isType,
} from './definitions.ts'
import { type Certainty, incomingCalls } from './edges.ts'
import { importsOfSymbol } from './imports.ts'
import { walk } from './walk.ts'

/** One `extends`, `implements` or `impl … for`. */
export interface Clause {
  readonly relation: Inheritance['relation']
  readonly subtypeName: string
  /** Absent for a type from elsewhere, as in `impl Trait for Vec<u8>`. */
  readonly subtype: Definition | undefined
  readonly supertype: SymbolLink
  /** The supertype's name, which may be an alias. */
  readonly site: TypeUse
  readonly from: Definition
}

export interface Subtype {
  readonly clause: Clause
  /** The type that the clause names, which is the one asked for or one of its subtypes. */
  readonly supertype: Definition
  readonly status: Certainty
}

interface Hierarchy {
  readonly bySupertype: Map<Definition, Clause[]>
  readonly bySubtype: Map<Definition, Clause[]>
  readonly unresolved: Clause[]
}

const hierarchyOf = cached((graph: CodeGraph): Hierarchy => {
  const hierarchy: Hierarchy = { bySupertype: new Map(), bySubtype: new Map(), unresolved: [] }
  for (const clause of clausesOf(graph)) {
    const { subtype, supertype } = clause
    if (subtype) addTo(hierarchy.bySubtype, subtype, clause)
    if (supertype.status === 'unresolved') hierarchy.unresolved.push(clause)
    for (const target of supertype.targets) {
      addTo(hierarchy.bySupertype, definitionAt(graph, target), clause)
    }
  }
  return hierarchy
})

function* clausesOf(graph: CodeGraph): Iterable<Clause> {
  for (const { facts, links } of graph.files.values()) {
    for (const { relation, subtype, subtypeName, typeUse } of links.inheritance) {
      const site = facts.typeUses[typeUse]
      yield {
        relation,
        subtypeName,
        subtype:
          subtype.status === 'resolved' ? definitionAt(graph, subtype.targets[0]) : undefined,
        supertype: links.typeUses[typeUse],
        site,
        from: definitionIn(facts, site.from),
      }
    }
  }
}

/** Direct and indirect ones, each once. */
export function subtypesOf(graph: CodeGraph, type: Definition): Subtype[] {
  const { bySupertype } = hierarchyOf(graph)
  const typeOf = (node: Definition | Clause): Definition | undefined =>
    'relation' in node ? node.subtype : node

  const { arrivals } = walk<Definition | Clause>(new Map([[type, 'resolved']]), (node) => {
    const subtype = typeOf(node)
    return ((subtype && bySupertype.get(subtype)) ?? []).map((clause) => ({
      key: clause,
      status: clause.supertype.status === 'resolved' ? 'resolved' : 'ambiguous',
      nodes: () => [clause],
    }))
  })

  const subtypes = new Map<Definition | Clause, Subtype>()
  for (const { node, via, status } of arrivals) {
    const key = typeOf(node) ?? node
    if (key === type || subtypes.has(key)) continue
    subtypes.set(key, { clause: node as Clause, supertype: typeOf(via)!, status })
  }
  return [...subtypes.values()]
}

/** The clauses that spell the type's name, but whose import or scope leads nowhere. */
export function unresolvedSubtypesOf(graph: CodeGraph, { symbol, facts }: Definition): Clause[] {
  return hierarchyOf(graph).unresolved.filter(
    ({ site, from }) => site.name === symbol.name && from.facts.language === facts.language,
  )
}

/** A type's own members. Rust writes them apart from it, in `impl` blocks. */
export function membersOf(graph: CodeGraph, type: Definition): Definition[] {
  const members = new Set(childrenOf(type))
  if (type.facts.language !== 'rust') return [...members]

  const scopes = [
    definitionIn(type.facts, type.symbol.parent),
    ...(hierarchyOf(graph).bySubtype.get(type) ?? []).map(({ from }) => from),
    ...importsOfSymbol(graph, type).map(({ from }) => from),
  ]
  for (const scope of new Set(scopes)) {
    const siblings = childrenOf(scope)
    const isShadowed = siblings.some((other) => other !== type && isTypeNamed(other, type))
    if (isShadowed) continue
    for (const sibling of siblings) if (sibling.symbol.owner === type.name) members.add(sibling)
  }
  return [...members]
}

function isTypeNamed(definition: Definition, { name }: Definition): boolean {
  return isType(definition) && definition.name === name
}

/** The methods that implement or override this one. */
export function overridesOf(
  graph: CodeGraph,
  method: Definition,
  subtypesOfOwner = (owner: Definition): readonly Subtype[] => subtypesOf(graph, owner),
): Map<Definition, Certainty> {
  const overrides = new Map<Definition, Certainty>()
  const [owner] = ancestorsOf(method)
  if (!owner || !isType(owner) || !isCallable(method) || method.symbol.kind === 'constructor') {
    return overrides
  }

  for (const { clause, status } of subtypesOfOwner(owner)) {
    for (const override of methodsNamed(graph, clause, method)) overrides.set(override, status)
  }

  // An object literal has no clause, but it is a candidate wherever the method is called.
  const links = incomingCalls(graph)
    .usesOf(
      method,
      ({ link: { declaration } }) => !!declaration && definitionAt(graph, declaration) === method,
    )
    .map(({ link }) => link)
  for (const targets of new Set(links.map((link) => link.targets))) {
    for (const candidate of targets.map((target) => definitionAt(graph, target))) {
      if (candidate !== method && !overrides.has(candidate)) overrides.set(candidate, 'ambiguous')
    }
  }
  return overrides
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
