/** Follows one value through a function and the closures in it. */
import type {
  CallInstruction,
  FlowFunction,
  Instruction,
  Register,
  SourceSymbol,
  SymbolRef,
} from '../../source/index.ts'
import { type Definition, definitionIn } from '../definitions.ts'
import type { Instructions, Written } from '../instructions.ts'
import { tablesOf, usersIn, type Variable } from './tables.ts'

const HANDLER = /^on(?!ly$|ce$|line$)./
/** A package leaves the options of these names for later. Value flow knows where one does not. */
export const LATER_OPTION = /^on[A-Z:]|^(?:queryFn|mutationFn)$/
/** These only offer an object to other code. */
const OFFERS = /^(?:defineExpose|provide|setContext)$/
/** What these return is, or holds, what they are given. */
const KEEPS = /^(?:\$\$later|\$state|\$derived|\$bindable|useCallback|useEffectEvent|useRef)$/
const RUNS_NO_MEMBER = new Set(['@@attributes', '@@toPrimitive', 'then'])
/** In these, the call of a component does not show which prop is which. */
const HIDES_PROPS = /\.(?:vue|astro|mdx)$/

/** What a function does with a value before it returns. */
export interface Fate {
  /** It may run, or it gets to where it cannot be followed. */
  mayRun: boolean
  isReturned: boolean
  /** The functions of Svelte components that would run it, since a parent may call those. */
  readonly exposed: Set<Definition>
}

/** A value that is the callback, holds it or would run it. */
interface Carrier {
  /** It is an object, and only this member of it matters. */
  readonly key?: string
  /** It is a function that was written around a use of the callback. */
  readonly isClosure?: boolean
}

/** What a callee does with an argument, or a Svelte component with a member of its props. */
export type Into = (
  callee: SymbolRef,
  position: number | 'props',
  key: string | undefined,
  isLaterOption: boolean,
) => Fate | undefined

export class Search {
  readonly #code: Instructions
  readonly #top: FlowFunction
  readonly #into: Into
  readonly #isLaterOption: boolean
  readonly #fate: Fate = { mayRun: false, isReturned: false, exposed: new Set() }
  readonly #pending: [...Variable, Carrier][] = []
  readonly #seen = new Map<Instruction, Set<string>>()

  constructor(code: Instructions, top: FlowFunction, into: Into, isLaterOption = false) {
    this.#isLaterOption = isLaterOption
    this.#code = code
    this.#top = top
    this.#into = into
  }

  add(owner: FlowFunction, register: Register, carrier: Carrier): void {
    const one = owner.code[register]
    const seen = this.#seen.get(one) ?? new Set()
    const name = `${!carrier.isClosure} ${carrier.key}`
    if (seen.has(name)) return
    this.#seen.set(one, seen.add(name))
    this.#pending.push([owner, register, carrier])
  }

  finish(): Fate {
    const { reads } = tablesOf(this.#code)
    // This list grows while it is read.
    for (const [owner, register, carrier] of this.#pending) {
      if (this.#fate.mayRun) break
      for (const reader of reads.get(owner.code[register]) ?? []) this.add(...reader, carrier)
      for (const user of usersIn(owner)[register] ?? []) {
        this.#use({ owner, register: user, one: owner.code[user] }, register, carrier)
      }
    }
    return this.#fate
  }

  /** The callback may run when `owner` does. */
  runsIn(owner: FlowFunction): void {
    const closure = tablesOf(this.#code).closures.get(owner)
    if (owner === this.#top || closure === undefined) return this.#lose()
    const outer = this.#code.outer(owner, 1)
    if ((outer.code[closure] as Instruction & { op: 'function' }).accessor) return this.#lose()
    this.add(outer, closure, { isClosure: true })

    const { facts } = this.#code.file
    const symbol = facts.symbols[owner.symbol!] as SourceSymbol | undefined
    if (symbol && facts.symbols[this.#top.symbol!].componentScript) {
      this.#fate.exposed.add(definitionIn(facts, owner.symbol!))
    }
  }

  #lose(): void {
    this.#fate.mayRun = true
  }

  #use(user: Written, value: Register, carrier: Carrier): void {
    const code = this.#code
    const { owner, register, one } = user
    const { key, isClosure } = carrier
    switch (one.op) {
      case 'either':
      case 'default':
      case 'typed':
        return this.add(owner, register, carrier)
      case 'each':
        return this.add(owner, register, { isClosure })
      case 'get':
        if (one.object === value && mayBe(code.textOf(one.key), key)) {
          this.add(owner, register, { isClosure })
        }
        return
      case 'object':
        for (const [at, member] of one.values.entries()) {
          if (member === value) {
            this.add(owner, register, { isClosure, key: code.textOf(one.keys?.[at]) })
          }
        }
        return
      case 'copy': {
        const isLeftOut = key !== undefined && one.except?.some((it) => code.textOf(it) === key)
        if (one.from === value && !isLeftOut) this.#store(owner, one.object, carrier)
        return
      }
      case 'set':
        if (one.value === value) {
          this.#store(owner, one.object, { isClosure, key: code.textOf(one.key) })
        }
        return
      case 'write':
        return this.#write(code.outer(owner, one.up), one.register, carrier)
      case 'return':
        if (owner === this.#top) this.#fate.isReturned = true
        else this.runsIn(owner)
        return
      case 'call':
        return this.#call({ owner, register, one }, value, carrier)
      // A method finds the members of its object in `this`.
      case 'function':
        return this.runsIn(code.functions[one.index])
      default:
        return this.#lose()
    }
  }

  #isInside(start: FlowFunction): boolean {
    let owner: FlowFunction | undefined = start
    while (owner && owner !== this.#top) owner = this.#code.functions[owner.parent]
    return owner !== undefined
  }

  #write(owner: FlowFunction, register: Register, carrier: Carrier): void {
    // A prop of Svelte may be bound to a variable of the parent.
    const source = this.#code.sourceOf(owner, register)
    const isProp =
      source?.one.op === 'get' && this.#code.makerOf(source.owner, source.one.object) === '$props'
    if (isProp || !this.#isInside(owner)) this.#lose()
    else this.add(owner, register, carrier)
  }

  /** Only an object that is made here has no other names. */
  #store(inside: FlowFunction, object: Register, carrier: Carrier): void {
    const source = this.#code.sourceOf(inside, object)
    if (!source || !this.#isInside(source.owner)) return this.#lose()
    const { owner, register, one } = source
    const isOwn =
      one.op === 'object' || (one.op === 'call' && this.#nameOf(owner, one) === 'useRef')
    if (isOwn) this.add(owner, register, carrier)
    else this.#lose()
  }

  #nameOf(owner: FlowFunction, call: CallInstruction): string {
    const callee = this.#code.sourceOf(owner, call.callee)?.one
    return this.#code.siteOf(call)?.name ?? (callee?.op === 'external' ? callee.name : '')
  }

  #call(call: Written<CallInstruction>, value: Register, carrier: Carrier): void {
    const { owner, register, one } = call
    const method = this.#code.textOf(one.key)
    if (one.kind === 'implicit' && RUNS_NO_MEMBER.has(method!)) return
    if (one.callee === value || one.receiver === value) {
      if (method === 'bind') this.add(owner, register, carrier)
      else if (mayBe(method, carrier.key)) {
        this.runsIn(owner)
        // A method of a list gives back its elements, or hands them to a callback.
        if (one.key !== undefined && carrier.key === undefined) {
          this.add(owner, register, { isClosure: true })
        }
      }
    }
    for (const [position, argument] of one.args.entries()) {
      if (argument === value) this.give(call, position, carrier)
    }
  }

  give(call: Written<CallInstruction>, position: number, carrier: Carrier): void {
    const { owner, register, one } = call
    const code = this.#code
    const name = this.#nameOf(owner, one)
    const link = one.site === undefined ? undefined : code.file.links.calls[one.site]
    const isOwn = link?.status === 'resolved'
    // A parent may call a handle as it renders again.
    if (!isOwn && name !== 'useImperativeHandle') {
      // A hook only compares its dependencies.
      if (position > 0 && one.runs && name.startsWith('use')) return
      if (KEEPS.test(name)) return this.add(owner, register, { isClosure: carrier.isClosure })
      if (one.runs === 'later' || OFFERS.test(name)) return
      const isLater = this.#isLaterOption || LATER_OPTION.test(carrier.key ?? '')
      if (isLater && link?.status === 'external') return
    }

    const prop = one.kind === 'element' ? undefined : code.siteOf(one)?.props?.[position]
    const key = prop && !prop.isSpread ? prop.name : carrier.key
    const isMarkup = one.kind === 'element' || prop !== undefined || name === '$$pass'
    const isPlaced = position < (one.spread ?? Infinity) && !HIDES_PROPS.test(code.file.facts.file)
    const fate =
      isOwn && isPlaced
        ? this.#into(link.targets[0], prop ? 'props' : position, key, this.#isLaterOption)
        : undefined

    if (!fate && isMarkup && link?.status !== 'resolved' && HANDLER.test(key ?? '')) return
    if (!fate || fate.mayRun || (fate.isReturned && isMarkup)) {
      // Other code may keep the callback itself from a handler, and run it in the next render.
      return carrier.isClosure || one.runs ? this.runsIn(owner) : this.#lose()
    }
    for (const exposed of fate.exposed) this.#fate.exposed.add(exposed)
    if (fate.isReturned) this.add(owner, register, { isClosure: carrier.isClosure })
  }
}

const mayBe = (name: string | undefined, key: string | undefined): boolean =>
  name === undefined || key === undefined || name === key
