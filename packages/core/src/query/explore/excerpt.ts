/** The lines chosen from one file, and exactly what they will take in the output. */
import { ancestorsOf } from '../../graph/index.ts'
import { NO_SYMBOL } from '../../source/index.ts'
import { range } from '../lists.ts'
import type { Layout, Member } from './members.ts'
import { bestRun } from './window.ts'
import { termsOf } from './words.ts'

/** Lines that follow each other. */
export interface Cluster {
  line: number
  lines: string[]
}

export interface Source {
  file: string
  clusters: Cluster[]
}

const GAP = '…'
const GAP_COST = GAP.length + 1
/** Only minified code and embedded data have longer lines. */
const LONGEST_LINE = 400
/** Members that are no further apart than this become one cluster. */
const WIDEST_BRIDGE = 2

export function renderSource({ file, clusters }: Source): string[] {
  const blocks = clusters.map(({ line, lines }) => lines.map((text, at) => `${line + at}\t${text}`))
  return ['', `## ${file}`, ...blocks.flatMap((block) => [GAP, ...block]).slice(1)]
}

export class Excerpt {
  readonly layout: Layout
  readonly #shownPath: string
  readonly #chosen = new Set<number>()

  constructor(layout: Layout, shownPath: string) {
    this.layout = layout
    this.#shownPath = shownPath
  }

  get isEmpty(): boolean {
    return this.#chosen.size === 0
  }

  has({ lines }: Member): boolean {
    return lines.every((line) => this.#chosen.has(line))
  }

  touches({ lines, definition }: Member): boolean {
    return lines.some((line) => line !== definition.symbol.line && this.#chosen.has(line))
  }

  /** The characters that adding these lines would add, line breaks and headers included. */
  costOf(lines: readonly number[]): number {
    const added = new Set(lines.filter((line) => !this.#chosen.has(line)))
    let cost = this.isEmpty && added.size > 0 ? this.#headerCost() - GAP_COST : 0
    for (const line of added) {
      const startsCluster = !added.has(line - 1) && !this.#chosen.has(line - 1)
      const joinsNext = this.#chosen.has(line + 1)
      cost += this.#lineCost(line) + (Number(startsCluster) - Number(joinsNext)) * GAP_COST
    }
    return cost
  }

  add(lines: readonly number[]): void {
    for (const line of lines) this.#chosen.add(line)
  }

  /** A member's lines, the heads of what holds it, and what lies between it and a near cluster. */
  linesFor(member: Member): number[] {
    return [
      ...this.#headsAround(member),
      ...this.#bridge(member.first, -1),
      ...member.lines,
      ...this.#bridge(member.last, 1),
    ]
  }

  /** The run of the member's lines that fits and says most about the terms, under its head. */
  windowOf(member: Member, room: number, terms: ReadonlyMap<string, number>): number[] {
    const { lines, definition } = member
    const head = lines.includes(definition.symbol.line) ? [definition.symbol.line] : []
    const overhead = this.#costAlone(head)
    const costs = lines.map((line, at) => {
      const gap = line === lines[at - 1] + 1 ? 0 : GAP_COST
      return this.#chosen.has(line) ? 0 : this.#lineCost(line) + gap
    })
    const worths = lines.map((line) => worthOf(this.#textOf(line), terms))

    const [start, end] = bestRun(costs, worths, room - overhead)
    return start < end ? [...head, ...lines.slice(start, end)] : []
  }

  toSource(): Source {
    const clusters: Cluster[] = []
    for (const line of [...this.#chosen].sort((a, b) => a - b)) {
      if (!this.#chosen.has(line - 1)) clusters.push({ line, lines: [] })
      clusters.at(-1)!.lines.push(this.#textOf(line))
    }
    return { file: this.#shownPath, clusters }
  }

  #headsAround({ definition, isPart, first }: Member): number[] {
    const holders =
      isPart && definition.index !== NO_SYMBOL
        ? [definition, ...ancestorsOf(definition)]
        : ancestorsOf(definition)
    const heads = holders.map(({ symbol }) => symbol.line)
    if (definition.facts.language !== 'rust' || !definition.symbol.owner) return heads

    // An `impl` block is no symbol, so its head is found by its text.
    const impl = this.layout.text
      .slice(0, first)
      .findLastIndex((text) => /^\s*(?:unsafe )?(?:impl|(?:pub\S* )?trait)\b/.test(text))
    return impl < 0 ? heads : [...heads, impl + 1]
  }

  #bridge(edge: number, direction: 1 | -1): number[] {
    const width = range(1, WIDEST_BRIDGE + 1).find((step) =>
      this.#chosen.has(edge + step * direction),
    )
    return range(1, (width ?? 1) - 1).map((step) => edge + step * direction)
  }

  #textOf(line: number): string {
    const text = this.layout.text[line - 1]
    return text.length > LONGEST_LINE
      ? `${text.slice(0, LONGEST_LINE).replace(/\p{Cs}$/u, '')}…`
      : text
  }

  /** At most what a new cluster costs besides its lines, with these lines above it. */
  #costAlone(head: readonly number[]): number {
    const header = this.isEmpty ? this.#headerCost() : 0
    return head.reduce((sum, line) => sum + this.#lineCost(line) + GAP_COST, header + GAP_COST)
  }

  #lineCost(line: number): number {
    return `${line}\t${this.#textOf(line)}\n`.length
  }

  #headerCost(): number {
    return renderSource({ file: this.#shownPath, clusters: [] }).join('\n').length + 1
  }
}

function worthOf(text: string, terms: ReadonlyMap<string, number>): number {
  return [...new Set(termsOf(text))].reduce((sum, term) => sum + (terms.get(term) ?? 0), 0)
}
