/** The call graph, and the like for uses of types. Checks, tools and the explorer all read it. */
import { compareText, type Place, placeIn } from '../diagnostics/index.ts'
import {
  type CallSite,
  type CodeGraph,
  linkedSites,
  type SymbolRef,
  type TypeUse,
} from '../source/index.ts'
import { addTo, cached, groupBy, memoize } from '../util/index.ts'
import { type Definition, definitionAt, definitionIn } from './definitions.ts'
import { type Call, type Edge, entriesOf, placeKeyOf } from './edge.ts'
import { type FlowEdges, ValueFlow } from './flow/index.ts'
import { bySite, type FlowedUse } from './flow/refine.ts'
import { RebasedFlow } from './rebased/index.ts'
import type { Certainty, Neighbours } from './walk.ts'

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
  readonly graph: CodeGraph
  readonly #list: 'calls' | 'typeUses'
  readonly #byFile = new Map<string, readonly Edge<Site>[]>()
  readonly #byHolder = memoize((edges: readonly Edge<Site>[]) => groupBy(edges, ({ from }) => from))
  readonly #candidates = memoize((refs: readonly SymbolRef[]) => this.#definitionsAt(refs))
  #incoming: Incoming<Site> | undefined

  constructor(graph: CodeGraph, list: Site extends CallSite ? 'calls' : 'typeUses') {
    this.graph = graph
    this.#list = list
  }

  /** In source order. */
  inFile(file: string): readonly Edge<Site>[] {
    if (!this.#byFile.has(file)) this.#byFile.set(file, this.listEdges(file))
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
        const known = uses.get(edge.site)
        if (!known || (status === 'resolved' && known.status !== status)) {
          uses.set(edge.site, { ...edge, status })
        }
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
    return refs.map((ref) => definitionAt(this.graph, ref))
  }

  /** The edges that lead to something, for a search that goes backwards. */
  protected everyEdgeIn(file: string): readonly Edge<Site>[] {
    return this.inFile(file)
  }

  protected listEdges(file: string): readonly Edge<Site>[] {
    const indexed = this.graph.files.get(file)!
    const { facts } = indexed
    const edges: Edge<Site>[] = []
    for (const { site, link } of linkedSites(indexed, this.#list) as Edge<Site>[]) {
      if (link.status === 'external') continue

      const status = link.status === 'resolved' ? 'resolved' : 'ambiguous'
      const refs = link.initializer ? [...link.targets, link.initializer] : link.targets
      const targets = status === 'resolved' ? this.#definitionsAt(refs) : this.#candidates(refs)
      const declaration = link.declaration && definitionAt(this.graph, link.declaration)
      const isExhaustive = declaration !== undefined && !link.byName && !link.partial
      const from = definitionIn(facts, site.from)
      edges.push({
        from,
        site,
        link,
        status,
        targets,
        declaration,
        isExhaustive,
        entries: undefined,
      })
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

    for (const file of this.graph.files.keys()) {
      for (const edge of this.everyEdgeIn(file)) {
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

/** The linker's edges, with what value flow adds to them and takes from them. */
export class CallGraph extends EdgeIndex<CallSite> {
  /** The flow that it goes by: its own, or that of an earlier graph. */
  readonly solution: ValueFlow
  readonly #flow: FlowEdges

  constructor(graph: CodeGraph, earlier?: ValueFlow) {
    super(graph, 'calls')
    const linkedIn = memoize((file: string) => super.listEdges(file))
    this.solution = earlier ?? new ValueFlow(graph, linkedIn)
    this.#flow = earlier ? new RebasedFlow(earlier, graph, linkedIn) : this.solution
  }

  override from(definition: Definition): readonly Call[] {
    return definition.original ? this.#fromVariant(definition) : super.from(definition)
  }

  /** A closure or a field of a definition, as it runs where that does. */
  within(outer: Definition, part: Definition): Definition {
    return outer.original ? this.#flow.within(outer, part) : part
  }

  /** The packages and globals that it calls by way of a value, as in `deps.fetch()`. */
  usesFrom(definition: Definition): readonly FlowedUse[] {
    return this.#flow.usesFrom(definition)
  }

  /** The calls that go through a member without a body. Unlike `usesOf`, it lists few files' edges. */
  through(member: Definition): Call[] {
    return [...(filesByDeclaration(this.graph).get(member) ?? [])]
      .flatMap((file) => this.everyEdgeIn(file).filter(({ declaration }) => declaration === member))
      .sort(compareUses)
  }

  /** Those of a variant that its original does not have. */
  readonly addedIn = memoize((variant: Definition): readonly Call[] => {
    const known = new Set(super.from(definitionIn(variant.facts, variant.index)))
    const byPlace = groupBy(known, placeKeyOf)
    return this.#flow
      .from(variant)
      .filter((call) => !known.has(call) && !byPlace.get(placeKeyOf(call))?.some(isLike(call)))
  })

  /** Those of `inFile`, and as candidates the functions that any caller hands to its open calls. */
  withHandedIn(file: string): Call[] {
    const own = this.inFile(file)
    const known = groupBy(own, placeKeyOf)
    const handed = this.#flow.handedIn(file).flatMap((call): Call[] => {
      // The code that stands for a template has calls of its own, in no place of the file.
      if (call.site.column === call.site.endColumn) return []
      const others = known.get(placeKeyOf(call)) ?? []
      if (call.site.kind === 'reference' || others.some((one) => one.targets === call.targets)) {
        return []
      }
      const targets = call.targets.filter(
        (target) => !others.some((one) => one.targets.includes(target)),
      )
      return targets.length > 0 ? [{ ...call, status: 'ambiguous', targets }] : []
    })
    return handed.length > 0 ? [...own, ...handed].sort(bySite) : [...own]
  }

  protected override listEdges(file: string): readonly Call[] {
    return this.#flow.inFile(file)
  }

  /** A function without a name is a caller too, where something calls it. */
  protected override everyEdgeIn(file: string): readonly Call[] {
    return [...this.withHandedIn(file), ...this.#flow.ofStoredClosuresIn(file)]
  }

  readonly #fromVariant = memoize((variant: Definition) =>
    this.#flow.isCharged(variant) ? this.addedIn(variant) : this.#flow.from(variant),
  )
}

const filesByDeclaration = cached((graph: CodeGraph) => {
  const files = new Map<Definition, Set<string>>()
  for (const [file, { links }] of graph.files) {
    for (const link of links.calls) {
      const member = link?.declaration && definitionAt(graph, link.declaration)
      if (member) files.set(member, (files.get(member) ?? new Set<string>()).add(file))
    }
  }
  return files
})

function isLike(call: Call): (other: Call) => boolean {
  const own = entriesOf(call)
  return (other) =>
    other.status === call.status && own.every((entry) => entriesOf(other).includes(entry))
}

const borrowedFlows = new WeakMap<CodeGraph, ValueFlow>()

export const indexCalls = cached(
  (graph: CodeGraph) => new CallGraph(graph, borrowedFlows.get(graph)),
)

/** A copy of `graph` whose calls go by the value flow of `earlier`, and so need no solving. */
export function withFlowOf(earlier: CodeGraph, graph: CodeGraph): CodeGraph {
  const copy = { ...graph }
  borrowedFlows.set(copy, indexCalls(earlier).solution)
  return copy
}

/** Where value flow was given up, by language. Ask last, since it is solved on demand. */
export function stoppedFlows(graph: CodeGraph): ReadonlyMap<string, Definition> {
  return indexCalls(graph).solution.stopped
}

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
