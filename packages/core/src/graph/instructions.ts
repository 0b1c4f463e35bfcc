/** Reads a file's flow facts as they are written, without solving them. */
import {
  type CallInstruction,
  type CallSite,
  FIRST_TEXT,
  type FlowFacts,
  type FlowFunction,
  type IndexedFile,
  type Instruction,
  type Register,
  type Span,
} from '../source/index.ts'
import { LineMap } from '../source/shared/index.ts'
import { cached } from '../util/index.ts'

const MOST_STEPS = 16

/** An instruction, with the function that has it. */
export interface Written<One extends Instruction = Instruction> {
  readonly owner: FlowFunction
  readonly register: Register
  readonly one: One
}

export type Position = Pick<Span, 'line' | 'column'>

export class Instructions {
  readonly file: IndexedFile
  readonly functions: readonly FlowFunction[]
  readonly #texts: FlowFacts['texts']
  #lines: LineMap | undefined
  #calls: Map<number, Written<CallInstruction>> | undefined

  constructor(file: IndexedFile) {
    const { functions = [], texts = [] } = file.links.flow ?? file.facts.flow ?? {}
    this.file = file
    this.functions = functions
    this.#texts = texts
  }

  get lines(): LineMap {
    return (this.#lines ??= new LineMap(this.file.text))
  }

  offsetOf({ line, column }: Position): number {
    return this.lines.lineStart(line) + column - 1
  }

  textOf(register: Register = 0): string | undefined {
    return this.#texts[FIRST_TEXT - register]
  }

  siteOf({ site }: CallInstruction): CallSite | undefined {
    return site === undefined ? undefined : this.file.facts.calls[site]
  }

  /** The calls that have a site, by the offset of that. */
  get calls(): ReadonlyMap<number, Written<CallInstruction>> {
    if (this.#calls) return this.#calls
    this.#calls = new Map()
    for (const owner of this.functions) {
      for (const [register, one] of owner.code.entries()) {
        if (one.op !== 'call' || one.site === undefined) continue
        this.#calls.set(this.offsetOf(this.siteOf(one)!), { owner, register, one })
      }
    }
    return this.#calls
  }

  outer(inner: FlowFunction, up: number): FlowFunction {
    let owner = inner
    for (let step = 0; step < up; step++) owner = this.functions[owner.parent]
    return owner
  }

  /** What gives a register its value. It looks through variables and defaults. */
  sourceOf(start: FlowFunction, first: Register): Written | undefined {
    let [owner, register] = [start, first]
    for (let step = 0; register >= 0 && step < MOST_STEPS; step++) {
      const one = owner.code[register]
      if (one.op === 'read') [owner, register] = [this.outer(owner, one.up), one.register]
      else if (one.op === 'default' || one.op === 'typed') register = one.value
      else if (one.op === 'either' && one.values.length === 1) register = one.values[0]
      else return { owner, register, one }
    }
    return undefined
  }

  /** For the result of a call of a global, such as `$props()`: that global's name. */
  makerOf(inside: FlowFunction, register: Register): string | undefined {
    const { owner, one } = this.sourceOf(inside, register) ?? {}
    const callee = one?.op === 'call' ? this.sourceOf(owner!, one.callee)?.one : undefined
    return callee?.op === 'external' ? callee.name : undefined
  }
}

export const instructionsOf = cached((file: IndexedFile) => new Instructions(file))
