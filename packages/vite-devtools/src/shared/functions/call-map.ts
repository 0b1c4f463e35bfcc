/** The calls between a project's functions, as JSON, so that an exported page can search them too. */
import { addTo, breadthFirst, cached, firstTime, type Visit } from '@unplugin-sage/core/util'
import type { SourceFunction, Unparsed } from '../code.ts'

export interface CallMap {
  readonly files: readonly string[]
  readonly nodes: readonly CallNode[]
  /** An operation's id, with a node that is anchored to it. */
  readonly anchors: readonly (readonly [unit: string, node: number])[]
  readonly unparsed: Unparsed
  /** Its lines count in the files as they are now, although the model on screen is older. */
  readonly isCurrent: boolean
}

export interface CallNode {
  /** Absent for a list of candidates, which many calls may share. */
  readonly code?: {
    /** A position in `files`. */
    readonly file: number
    /** What follows the file in its id. A later node with the same id is it as one call runs it. */
    readonly key: string
    readonly name: string
    readonly line: number
    readonly isTest?: true
    /** It is a variable or a type that only stands on the way, or its file is withheld. */
    readonly isUnlisted?: true
  }
  readonly steps: readonly CallStep[]
  /** The lines of its calls whose target is unknown. */
  readonly open?: readonly number[]
}

export interface CallStep {
  /** A position in `nodes`. */
  readonly to: number
  /** Absent if no call is written, as on the way into a closure. */
  readonly line?: number
  /** Absent for "calls". */
  readonly verb?: string
  /** The target is one of several candidates, or has only the right name. */
  readonly doubt?: 'candidate' | 'name'
  readonly fault?: CallFault
}

export interface CallFault {
  /** A boundary's name, or else a code. */
  readonly rule: string
  readonly isBoundary: boolean
  /** It is the import behind the call that breaks it. */
  readonly isOfImport?: true
  readonly excusedBy?: 'the baseline' | 'an exception'
}

/** From a member without a body to the code behind it. A call of the member has its own steps there. */
export const DISPATCHES = 'dispatches to'

/** A step, with the node that it leaves. */
export interface Hop extends CallStep {
  readonly from: number
}

export interface Arrival {
  readonly node: number
  readonly hop?: Hop
  readonly hasGuessed: boolean
}

export class Functions {
  readonly map: CallMap
  readonly #byId = new Map<string, number[]>()
  readonly #units = new Map<number, string>()
  readonly #originals = new Map<number, number>()
  readonly #variants = new Map<number, number[]>()
  #incoming: Map<number, Hop[]> | undefined

  constructor(map: CallMap) {
    this.map = map
    for (const [unit, node] of map.anchors) {
      addTo(this.#byId, unit, node)
      this.#units.set(node, unit)
    }
    map.nodes.forEach(({ code }, node) => {
      if (!code) return
      const id = map.files[code.file] + code.key
      const [original] = this.find(id)
      if (original === undefined) this.#byId.set(id, [node])
      else {
        this.#originals.set(node, original)
        addTo(this.#variants, original, node)
      }
    })
  }

  /** By a function's id, or by an operation's, which may have several. */
  find(id: string | undefined): readonly number[] {
    return this.#byId.get(id ?? '') ?? []
  }

  originalOf(node: number): number {
    return this.#originals.get(node) ?? node
  }

  withVariants(node: number): number[] {
    return [node, ...(this.#variants.get(node) ?? [])]
  }

  describe(node: number): SourceFunction {
    const { file: position, key, name, line } = this.map.nodes[node].code!
    const file = this.map.files[position]
    const unit = this.#units.get(this.originalOf(node))
    return { kind: 'function', id: file + key, name, file, line, column: 1, unit }
  }

  hopsFrom(from: number): Hop[] {
    return this.map.nodes[from].steps.map((step) => ({ ...step, from }))
  }

  hopsTo(node: number): readonly Hop[] {
    if (!this.#incoming) {
      const incoming = (this.#incoming = new Map<number, Hop[]>())
      for (const from of this.map.nodes.keys()) {
        for (const hop of this.hopsFrom(from)) addTo(incoming, hop.to, hop)
      }
    }
    return this.#incoming.get(node) ?? []
  }

  /**
   * All that the starts lead to, or that leads to them, the nearest first. As in the checks, a chain
   * has at most one call that matches by name alone, since two would lead almost anywhere.
   */
  *search(
    starts: readonly number[],
    toward: 'to' | 'from',
    takesDoubts: boolean,
  ): Generator<Visit<Arrival>> {
    const next = ({ node, hop: last, hasGuessed }: Arrival): Arrival[] => {
      // Only the first step of a chain dispatches.
      if (toward === 'from' && last?.verb === DISPATCHES) return []
      return (toward === 'to' ? this.hopsFrom(node) : this.hopsTo(node))
        .filter(({ verb }) => verb !== DISPATCHES || toward === 'from' || !last)
        .filter(({ doubt }) => !doubt || (takesDoubts && !(hasGuessed && doubt === 'name')))
        .map((hop) => ({ node: hop[toward], hop, hasGuessed: hasGuessed || hop.doubt === 'name' }))
    }
    const ends = toward === 'from' ? starts.flatMap((node) => this.withVariants(node)) : starts
    const first = ends.map((node): Arrival => ({ node, hasGuessed: false }))
    // A start is met again only through a cycle, which is an answer too.
    const isNew = firstTime<Arrival>(
      ({ node, hop, hasGuessed }) => `${node} ${hasGuessed} ${!hop} ${hop?.verb === DISPATCHES}`,
    )
    for (const visit of breadthFirst(first, next, isNew)) {
      if (visit.node.hop && this.map.nodes[visit.node.node].code) yield visit
    }
  }
}

export const functionsIn = cached((map: CallMap) => new Functions(map))
