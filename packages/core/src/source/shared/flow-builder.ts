import type { CallSite } from '../facts.ts'
import {
  DATA,
  FIRST_TEXT,
  type FlowFacts,
  type FlowFunction,
  type Instruction,
  NOTHING,
  type Register,
} from '../flow.ts'
import type { LineMap } from './line-map.ts'

/** Longer texts are messages, and never keys. */
const LONGEST_KEY = 64

/** Collects the flow facts of one file while a language walks its tree. */
export class FlowBuilder {
  readonly functions: FlowFunction[]
  /** The position of the function that instructions go to. */
  current = 0
  readonly #texts = new Map<string, Register>()

  constructor(length: number) {
    this.functions = [{ parent: -1, at: 0, end: length, code: [] }]
  }

  get texts(): string[] {
    return [...this.#texts.keys()]
  }

  emit(instruction: Instruction): Register {
    return this.functions[this.current].code.push(instruction) - 1
  }

  text(text: string): Register {
    if (text.length > LONGEST_KEY) return DATA
    let register = this.#texts.get(text)
    if (register === undefined) this.#texts.set(text, (register = FIRST_TEXT - this.#texts.size))
    return register
  }

  either(options: readonly Register[]): Register {
    const values = [...new Set(options)].filter((one) => one !== NOTHING)
    return values.length > 1 ? this.emit({ op: 'either', values }) : (values[0] ?? NOTHING)
  }

  /** Adds a function inside the current one, and returns its position. `fill` emits its code. */
  function(head: Omit<FlowFunction, 'parent' | 'code'>, fill: () => void): number {
    const parent = this.current
    const index = this.functions.push({ parent, ...head, code: [] }) - 1
    this.current = index
    fill()
    this.current = parent
    return index
  }

  /** How many functions further out than `inner` the function `outer` is. */
  distance(inner: number, outer: number): number {
    let up = 0
    for (let at = inner; at !== outer; at = this.functions[at].parent) up++
    return up
  }

  finish(calls: readonly CallSite[], lines: LineMap): FlowFacts {
    const called = new Map<number, number>()
    const named = new Map<number, number>()
    calls.forEach(({ line, column, kind }, site) => {
      const sites = kind === 'reference' ? named : called
      sites.set(lines.lineStart(line) + column - 1, site)
    })

    for (const { code } of this.functions) {
      for (const one of code) {
        if (one.op !== 'call' && one.op !== 'linked') continue
        if (one.op === 'call' && (one.kind === 'implicit' || one.at === one.end)) continue
        const site = (one.op === 'linked' ? named.get(one.at) : undefined) ?? called.get(one.at)
        if (site !== undefined) one.site = site
      }
    }
    return { functions: this.functions, texts: this.texts }
  }
}
