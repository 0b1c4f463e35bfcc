/** The graph's edges, turned round: from a definition to the places that name it. */
import { compareText } from '../../diagnostics/index.ts'
import type { CallSite, CodeGraph, SymbolLink, SymbolRef, TypeUse } from '../../source/index.ts'
import { addTo, cached } from '../../util/index.ts'
import { type Definition, definitionAt, definitionIn } from './definitions.ts'
import type { Neighbours } from './walk.ts'

/** `ambiguous` means that the definition is one of several candidates, or may be none. */
export type Certainty = 'resolved' | 'ambiguous'

export interface Edge<Site> {
  readonly site: Site
  readonly link: SymbolLink
  /** The symbol that holds the site. */
  readonly from: Definition
}

/** Sites with the same candidates. Sharing them keeps a common method name from costing n². */
class EdgeGroup<Site> implements Neighbours<Definition> {
  readonly key: unknown = this
  readonly status: Certainty
  readonly edges: Edge<Site>[] = []
  #holders: Definition[] | undefined

  constructor(status: Certainty) {
    this.status = status
  }

  /** The symbols that hold the sites. */
  nodes(): readonly Definition[] {
    return (this.#holders ??= this.edges.map(({ from }) => from))
  }
}

export interface Use<Site> extends Edge<Site> {
  readonly status: Certainty
}

class Incoming<Site extends CallSite | TypeUse> {
  readonly #graph: CodeGraph
  readonly #groups = new Map<Definition, EdgeGroup<Site>[]>()
  readonly #resolved = new Map<Definition, EdgeGroup<Site>>()
  readonly #ambiguous = new Map<readonly SymbolRef[], EdgeGroup<Site>>()
  readonly #unresolved = new Map<string, Edge<Site>[]>()

  constructor(graph: CodeGraph, list: Site extends CallSite ? 'calls' : 'typeUses') {
    this.#graph = graph
    for (const { facts, links } of graph.files.values()) {
      for (const [at, site] of (facts[list] as Site[]).entries()) {
        const link = links[list][at]
        if (!link || link.status === 'external') continue
        this.#add({ site, link, from: definitionIn(facts, site.from) })
      }
    }
  }

  groupsOf(definition: Definition): readonly EdgeGroup<Site>[] {
    return this.#groups.get(definition) ?? []
  }

  /** The resolved ones first, then by place. */
  usesOf(definition: Definition, isWanted?: (edge: Edge<Site>) => boolean): Use<Site>[] {
    const uses = new Map<Site, Use<Site>>()
    for (const { status, edges } of this.groupsOf(definition)) {
      for (const edge of isWanted ? edges.filter(isWanted) : edges) {
        if (status === 'resolved' || !uses.has(edge.site)) uses.set(edge.site, { ...edge, status })
      }
    }
    return [...uses.values()].sort(compareUses)
  }

  /** The sites that bear the definition's name but lead nowhere, so that any of them may mean it. */
  unresolvedLike({ symbol, facts }: Definition): Edge<Site>[] {
    const edges = this.#unresolved.get(symbol.name) ?? []
    return edges.filter(({ from }) => from.facts.language === facts.language)
  }

  #add(edge: Edge<Site>): void {
    const { status, targets, declaration, initializer } = edge.link
    if (declaration) this.#addResolved(declaration, edge)

    if (status === 'resolved') {
      this.#addResolved(targets[0], edge)
      if (initializer) this.#addResolved(initializer, edge)
    } else if (targets.length > 0) {
      this.#groupOfCandidates(targets).edges.push(edge)
    } else if (!declaration) {
      addTo(this.#unresolved, edge.site.name, edge)
    }
  }

  #addResolved(target: SymbolRef, edge: Edge<Site>): void {
    const definition = definitionAt(this.#graph, target)
    let group = this.#resolved.get(definition)
    if (!group) {
      group = new EdgeGroup('resolved')
      this.#resolved.set(definition, group)
      addTo(this.#groups, definition, group)
    }
    group.edges.push(edge)
  }

  #groupOfCandidates(targets: readonly SymbolRef[]): EdgeGroup<Site> {
    let group = this.#ambiguous.get(targets)
    if (!group) {
      group = new EdgeGroup('ambiguous')
      this.#ambiguous.set(targets, group)
      for (const target of targets) addTo(this.#groups, definitionAt(this.#graph, target), group)
    }
    return group
  }
}

export const incomingCalls = cached((graph: CodeGraph) => new Incoming<CallSite>(graph, 'calls'))

export const incomingTypeUses = cached(
  (graph: CodeGraph) => new Incoming<TypeUse>(graph, 'typeUses'),
)

function compareUses(a: Use<CallSite | TypeUse>, b: Use<CallSite | TypeUse>): number {
  return (
    doubtOf(a) - doubtOf(b) ||
    compareText(a.from.file, b.from.file) ||
    a.site.line - b.site.line ||
    a.site.column - b.site.column
  )
}

function doubtOf({ status, link }: Use<unknown>): number {
  if (status === 'resolved') return 0
  return link.byName ? 2 : 1
}
