import type { Unit } from '@unplugin-sage/core/model'
import type { SourceFunction } from '../code.ts'

export type EdgeKind =
  | 'depends'
  | 'calls'
  /** A call to an override of the method that the clause names. */
  | 'override'
  | 'dispatches'
  | 'forbids'
  /** Between classes or modules: one's method forbids the other's. Others may well call it. */
  | 'restricts'
  | 'extends'
  | 'creates'
  | 'uses'
  /** These three are what the code does, and not what the model permits. */
  | 'written'
  | 'possible'
  | 'breach'

/** What a node stands for. */
export type Drawn = Unit | SourceFunction

export interface DiagramNode<Item extends Drawn = Drawn> {
  readonly unit: Item
  /** `outside` marks a neighbour of the thing that is drawn. */
  readonly role: 'focus' | 'inside' | 'outside'
  /** With how many others it has edges that are not drawn. */
  readonly leftOut?: number
}

export interface DiagramEdge {
  /** Positions in `nodes`. */
  readonly from: number
  readonly to: number
  readonly kind: EdgeKind
}

/** What to draw, apart from how: the page, Mermaid and DOT all start from this. */
export interface Diagram<Item extends Drawn = Unit> {
  readonly title: string
  readonly nodes: readonly DiagramNode<Item>[]
  readonly edges: readonly DiagramEdge[]
  /** Some nodes or edges did not fit the limit. */
  readonly isCut: boolean
}

export const EDGE_WORDS: Readonly<Record<EdgeKind, string>> = {
  depends: 'depends on',
  calls: 'may call',
  override: 'may call, as an override',
  dispatches: 'dispatches to',
  forbids: 'must never reach',
  restricts: 'has a prohibition against part of',
  extends: 'extends',
  creates: 'creates',
  uses: 'uses',
  written: 'calls',
  possible: 'perhaps calls',
  breach: 'breaks a rule in calling',
}

export function isProhibition(kind: EdgeKind): boolean {
  return kind === 'forbids' || kind === 'restricts'
}

/** Layout time grows much faster with edges than with nodes. */
const EDGES_PER_NODE = 2.5

/** Takes nodes and edges until it is full, so add what matters most first. */
export class DiagramBuilder<Item extends Drawn = Unit> {
  readonly #limit: number
  readonly #positions = new Map<Item, number>()
  readonly #nodes: DiagramNode<Item>[] = []
  readonly #edges = new Map<string, DiagramEdge>()
  /** For each unit, the other ends of its edges that found no room. */
  readonly #refused = new Map<Item, Set<Item>>()
  #isCut = false

  constructor(limit: number) {
    this.#limit = limit
  }

  get units(): Item[] {
    return [...this.#positions.keys()]
  }

  get mostEdges(): number {
    return this.#limit * EDGES_PER_NODE
  }

  /** Says whether the unit is now in the diagram. */
  add(unit: Item, role: DiagramNode['role'] = 'inside'): boolean {
    if (this.#positions.has(unit)) return true
    if (this.#nodes.length >= this.#limit) {
      this.#isCut = true
      return false
    }
    this.#positions.set(unit, this.#nodes.length)
    this.#nodes.push({ unit, role })
    return true
  }

  /** Adds the ends too, with `role` if they are new. Says whether the edge is now drawn. */
  connect(tail: Item, head: Item, kind: EdgeKind, role?: DiagramNode['role']): boolean {
    const keyOf = (): string =>
      `${this.#positions.get(tail)} ${this.#positions.get(head)} ${kind === 'override' ? 'calls' : kind}`
    if (this.#edges.has(keyOf())) return true
    if (this.#edges.size >= this.mostEdges || !this.add(tail, role) || !this.add(head, role)) {
      this.#isCut = true
      this.#noteRefused(tail, head)
      this.#noteRefused(head, tail)
      return false
    }

    const from = this.#positions.get(tail)!
    this.#edges.set(keyOf(), { from, to: this.#positions.get(head)!, kind })
    return true
  }

  finish(title: string): Diagram<Item> {
    const nodes = this.#nodes.map((node) => {
      const leftOut = this.#refused.get(node.unit)?.size
      return leftOut ? { ...node, leftOut } : node
    })
    return { title, nodes, edges: [...this.#edges.values()], isCut: this.#isCut }
  }

  #noteRefused(unit: Item, other: Item): void {
    this.#refused.set(unit, (this.#refused.get(unit) ?? new Set<Item>()).add(other))
  }
}
