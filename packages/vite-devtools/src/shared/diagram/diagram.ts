import { isModule, isOperation, type Unit } from '@unplugin-sage/core/model'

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

export interface DiagramNode {
  readonly unit: Unit
  /** `outside` marks a neighbour of the thing that is drawn. */
  readonly role: 'focus' | 'inside' | 'outside'
}

export interface DiagramEdge {
  /** Positions in `nodes`. */
  readonly from: number
  readonly to: number
  readonly kind: EdgeKind
}

/** What to draw, apart from how: the page, Mermaid and DOT all start from this. */
export interface Diagram {
  readonly title: string
  readonly nodes: readonly DiagramNode[]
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
}

export function isProhibition(kind: EdgeKind): boolean {
  return kind === 'forbids' || kind === 'restricts'
}

/** A node's name, and the smaller words that say where it belongs. */
export function labelOf({ unit, role }: DiagramNode): { name: string; owner: string } {
  if (isOperation(unit)) return { name: `${unit.name}()`, owner: unit.owner.name }
  if (role !== 'outside' || unit.kind === 'crate') return { name: unit.name, owner: '' }
  return { name: unit.name, owner: isModule(unit) ? unit.crate.name : unit.module.id }
}

/** Layout time grows much faster with edges than with nodes. */
const EDGES_PER_NODE = 2.5

/** Takes nodes and edges until it is full, so add what matters most first. */
export class DiagramBuilder {
  readonly #limit: number
  readonly #positions = new Map<Unit, number>()
  readonly #nodes: DiagramNode[] = []
  readonly #edges = new Map<string, DiagramEdge>()
  #isCut = false

  constructor(limit: number) {
    this.#limit = limit
  }

  get units(): Unit[] {
    return [...this.#positions.keys()]
  }

  /** Says whether the unit is now in the diagram. */
  add(unit: Unit, role: DiagramNode['role'] = 'inside'): boolean {
    if (this.#positions.has(unit)) return true
    if (this.#nodes.length >= this.#limit) return this.#refuse()
    this.#positions.set(unit, this.#nodes.length)
    this.#nodes.push({ unit, role })
    return true
  }

  /** Adds the ends too, with `role` if they are new. Says whether the edge is now drawn. */
  connect(tail: Unit, head: Unit, kind: EdgeKind, role?: DiagramNode['role']): boolean {
    const keyOf = (): string =>
      `${this.#positions.get(tail)} ${this.#positions.get(head)} ${kind === 'override' ? 'calls' : kind}`
    if (this.#edges.has(keyOf())) return true
    if (this.#edges.size >= this.#limit * EDGES_PER_NODE) return this.#refuse()
    if (!this.add(tail, role) || !this.add(head, role)) return false

    const from = this.#positions.get(tail)!
    this.#edges.set(keyOf(), { from, to: this.#positions.get(head)!, kind })
    return true
  }

  finish(title: string): Diagram {
    return { title, nodes: this.#nodes, edges: [...this.#edges.values()], isCut: this.#isCut }
  }

  #refuse(): false {
    this.#isCut = true
    return false
  }
}
