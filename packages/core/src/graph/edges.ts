/** The call graph, and the like for uses of types. Checks, tools and the explorer all read it. */
import { compareText, type Place, placeIn } from '../diagnostics/index.ts'
import type { CallSite, CodeGraph, SymbolLink, SymbolRef, TypeUse } from '../source/index.ts'
import { linkedSites } from '../source/index.ts'
import { addTo, cached, groupBy } from '../util/index.ts'
import { type Definition, definitionAt, definitionIn } from './definitions.ts'
import type { Certainty, Neighbours } from './walk.ts'

/** A site that does not lead outside the project. */
export interface Edge<Site> {
  /** The symbol that holds the site. */
  readonly from: Definition
  readonly site: Site
  readonly link: SymbolLink
  /** Unless it is `resolved`, the targets are only candidates, and there may be none. */
  readonly status: Certainty
  /** For a construction, the type and then its constructor. Sites share a list of candidates. */
  readonly targets: readonly Definition[]
  /** The member without a body that a call goes through, as of an interface. */
  readonly declaration: Definition | undefined
}

export type Call = Edge<CallSite>

/** Edges with the same targets. Sharing them keeps a common method name from costing n². */
class EdgeGroup<Site> implements Neighbours<Definition> {
  readonly status: Certainty
  readonly edges: Edge<Site>[] = []
  #holders: Definition[] | undefined

  constructor(status: Certainty) {
    this.status = status
  }

  /** The symbols that hold the sites. */
  get nodes(): readonly Definition[] {
    return (this.#holders ??= this.edges.map(({ from }) => from))
  }
}

interface Incoming<Site> {
  readonly groups: Map<Definition, EdgeGroup<Site>[]>
  /** By the name at the site. */
  readonly unresolved: Map<string, Edge<Site>[]>
}

/** Each part is built when it is first asked for. */
class EdgeIndex<Site extends CallSite | TypeUse> {
  readonly #graph: CodeGraph
  readonly #list: 'calls' | 'typeUses'
  readonly #byFile = new Map<string, Edge<Site>[]>()
  readonly #byHolder = cached((edges: readonly Edge<Site>[]) => groupBy(edges, ({ from }) => from))
  readonly #candidates = cached((refs: readonly SymbolRef[]) => this.#definitionsAt(refs))
  #incoming: Incoming<Site> | undefined

  constructor(graph: CodeGraph, list: Site extends CallSite ? 'calls' : 'typeUses') {
    this.#graph = graph
    this.#list = list
  }

  /** In source order. */
  inFile(file: string): readonly Edge<Site>[] {
    if (!this.#byFile.has(file)) this.#byFile.set(file, this.#listEdges(file))
    return this.#byFile.get(file)!
  }

  /** Those of the symbol itself, without those of the functions inside it. */
  from(definition: Definition): readonly Edge<Site>[] {
    return this.#byHolder(this.inFile(definition.file)).get(definition) ?? []
  }

  groupsTo(definition: Definition): readonly EdgeGroup<Site>[] {
    return (this.#incoming ??= this.#reverse()).groups.get(definition) ?? []
  }

  /** The resolved ones first, then by place. A call through a member is a resolved use of it. */
  usesOf(definition: Definition, isWanted?: (edge: Edge<Site>) => boolean): Edge<Site>[] {
    const uses = new Map<Site, Edge<Site>>()
    for (const { status, edges } of this.groupsTo(definition)) {
      for (const edge of isWanted ? edges.filter(isWanted) : edges) {
        if (status === 'resolved' || !uses.has(edge.site)) uses.set(edge.site, { ...edge, status })
      }
    }
    return [...uses.values()].sort(compareUses)
  }

  /** The sites that bear the definition's name but lead nowhere, so that any of them may mean it. */
  unresolvedLike({ symbol, facts }: Definition): Edge<Site>[] {
    const edges = (this.#incoming ??= this.#reverse()).unresolved.get(symbol.name) ?? []
    return edges.filter(({ from }) => from.facts.language === facts.language)
  }

  #definitionsAt(refs: readonly SymbolRef[]): Definition[] {
    return refs.map((ref) => definitionAt(this.#graph, ref))
  }

  #listEdges(file: string): Edge<Site>[] {
    const indexed = this.#graph.files.get(file)!
    const { facts } = indexed
    const edges: Edge<Site>[] = []
    for (const { site, link } of linkedSites(indexed, this.#list) as Edge<Site>[]) {
      if (link.status === 'external') continue

      const status = link.status === 'resolved' ? 'resolved' : 'ambiguous'
      const refs = link.initializer ? [...link.targets, link.initializer] : link.targets
      const targets = status === 'resolved' ? this.#definitionsAt(refs) : this.#candidates(refs)
      const declaration = link.declaration && definitionAt(this.#graph, link.declaration)
      edges.push({ from: definitionIn(facts, site.from), site, link, status, targets, declaration })
    }
    return edges
  }

  #reverse(): Incoming<Site> {
    const incoming: Incoming<Site> = { groups: new Map(), unresolved: new Map() }
    const groups = new Map<Definition | readonly Definition[], EdgeGroup<Site>>()

    function add(edge: Edge<Site>, to: Definition | readonly Definition[]): void {
      let group = groups.get(to)
      if (!group) {
        const isOne = 'symbol' in to
        groups.set(to, (group = new EdgeGroup(isOne ? 'resolved' : 'ambiguous')))
        for (const target of isOne ? [to] : to) addTo(incoming.groups, target, group)
      }
      group.edges.push(edge)
    }

    for (const file of this.#graph.files.keys()) {
      for (const edge of this.inFile(file)) {
        const { status, targets, declaration, site } = edge
        if (declaration) add(edge, declaration)
        if (status === 'resolved') for (const target of targets) add(edge, target)
        else if (targets.length > 0) add(edge, targets)
        else if (!declaration) addTo(incoming.unresolved, site.name, edge)
      }
    }
    return incoming
  }
}

export type CallGraph = EdgeIndex<CallSite>

export const indexCalls = cached((graph: CodeGraph): CallGraph => new EdgeIndex(graph, 'calls'))

export const indexTypeUses = cached((graph: CodeGraph) => new EdgeIndex<TypeUse>(graph, 'typeUses'))

export function placeOfCall({ from, site }: Call): Place {
  return placeIn(from.file, site)
}

function compareUses(a: Edge<CallSite | TypeUse>, b: Edge<CallSite | TypeUse>): number {
  return (
    uncertaintyOf(a) - uncertaintyOf(b) ||
    compareText(a.from.file, b.from.file) ||
    a.site.line - b.site.line ||
    a.site.column - b.site.column
  )
}

function uncertaintyOf({ status, link }: Edge<unknown>): number {
  if (status === 'resolved') return 0
  return link.byName ? 2 : 1
}
