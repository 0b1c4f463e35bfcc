/**
 * Proves that a callback does not run before the function that hands it on returns. It follows each
 * use of the value through the project's own functions and components, and gives up at any other.
 */
import {
  type CallInstruction,
  type CodeGraph,
  type FlowFunction,
  type Instruction,
  type Register,
  type SourceSymbol,
  type Span,
  type SymbolRef,
} from '../source/index.ts'
import { addTo, cached, groupBy } from '../util/index.ts'
import { type Definition, definitionIn } from './definitions.ts'
import { placeKeyOf } from './edge.ts'
import { usersOf } from './flow/program.ts'
import { type Instructions, instructionsOf, type Written } from './instructions.ts'

/** So many functions and components down, a callback is taken to run. */
const MOST_DEPTH = 12
const HANDLER = /^on(?!ly$|ce$|line$)./
/** A package leaves the options of these names for later. Value flow knows where one does not. */
const LATER_OPTION = /^on[A-Z:]|^(?:ref|action|formAction|queryFn|mutationFn)$/
/** These only offer an object to other code. */
const OFFERS = /^(?:defineExpose|provide|setContext)$/
/** What these return is, or holds, what they are given. */
const KEEPS = /^(?:\$\$later|\$state|\$derived|\$bindable|useCallback|useEffectEvent|useRef)$/
/** What these return runs their function as it is written. */
const TRANSPARENT = /^(?:memo|forwardRef|useCallback)$/
const RUNS_NO_MEMBER = new Set(['@@attributes', '@@toPrimitive', 'then'])
/** In these, the call of a component does not show which prop is which. */
const HIDES_PROPS = /\.(?:vue|astro|mdx)$/
/** From the name of a call to a name among its arguments, where only names stand between them. */
const LEADING_ARGUMENTS = /([\w$]+)\s*\(([\w$.,?!\s]*)$/
/** From the start of a member to a name that is its value. */
const LEADING_KEY = /[{,]\s*(?:([\w$]+)\s*:[\w$.?!\s]*)?$/
const LONGEST_ARGUMENTS = 200
const HAS_NO_CALL = /^[^(`<>]*$/

/** What a function does with a value before it returns. */
interface Fate {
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

type Named = Span & { readonly name: string }

type Variable = readonly [owner: FlowFunction, register: Register]

const LOST: Fate = { mayRun: true, isReturned: false, exposed: new Set() }

const usersIn = cached((facts: FlowFunction) => usersOf({ facts }))

const indexOf = cached((code: Instructions) => {
  const closures = new Map<FlowFunction, Register>()
  const reads = new Map<Instruction, Variable[]>()
  for (const owner of code.functions) {
    for (const [register, one] of owner.code.entries()) {
      if (one.op === 'function') closures.set(code.functions[one.index], register)
      else if (one.op === 'read') {
        addTo(reads, code.outer(owner, one.up).code[one.register], [owner, register])
      }
    }
  }
  const props = [...code.calls.values()].flatMap((call) =>
    (code.siteOf(call.one)!.props ?? []).map((prop, position) => ({ call, prop, position })),
  )
  return {
    closures,
    reads,
    passed: new Map(
      code.functions.flatMap((one) => {
        const site = code.file.facts.symbols[one.symbol!] as SourceSymbol | undefined
        return site?.passed ? [[placeKeyOf({ site }), one]] : []
      }),
    ),
    bySymbol: new Map(code.functions.map((one) => [one.symbol, one])),
    inner: groupBy(code.functions.slice(1), ({ parent }) => code.functions[parent]),
    propsBySymbol: groupBy(props, ({ call }) => code.siteOf(call.one)!.from),
  }
})

export class Deferrals {
  readonly #graph: CodeGraph
  readonly #fates = cached((_of: FlowFunction) => new Map<string, Fate>())
  #depth = 0

  constructor(graph: CodeGraph) {
    this.#graph = graph
  }

  /**
   * For a site in a callback, or one that hands a function on. If that cannot run at once, it gives
   * the functions by which other code could yet run it.
   */
  of(from: Definition, site: Named): ReadonlySet<Definition> | undefined {
    const { facts, index, symbol } = from
    if (facts.language !== 'typescript' || facts.symbols[index] !== symbol) return undefined
    const code = instructionsOf(this.#graph.files.get(from.file)!)
    const offset = code.offsetOf(site)
    const around = functionsTo(code, index, offset)
    const top = around.findLast((one) => !isPartOfOuter(one, facts.symbols))
    if (!top) return undefined

    const isDeferred = (fate: Fate | undefined): boolean =>
      !!fate && !fate.mayRun && !fate.isReturned
    for (const inner of around.slice(around.indexOf(top) + 1)) {
      const fate = this.#once(inner, 'closure', () => {
        const search = new Search(code, top, this.#into)
        search.runsIn(inner)
        return search.finish()
      })
      if (isDeferred(fate)) return fate.exposed
    }
    const fate =
      this.#ofNamed(code, top, site) ??
      this.#ofHanded(code, top, index, offset) ??
      this.#ofMember(code, top, around.at(-1)!, site)
    return isDeferred(fate) ? fate!.exposed : undefined
  }

  /** For the name of a function that is written in an argument or a prop. */
  #ofNamed(code: Instructions, top: FlowFunction, site: Span): Fate | undefined {
    const callback = indexOf(code).passed.get(placeKeyOf({ site }))
    if (!callback) return undefined
    const { name } = code.file.facts.symbols[callback.symbol!]
    const search = new Search(code, top, this.#into, LATER_OPTION.test(name))
    search.runsIn(callback)
    return search.finish()
  }

  /** For a name that is the value of a prop, or an argument. */
  #ofHanded(
    code: Instructions,
    top: FlowFunction,
    holder: number,
    offset: number,
  ): Fate | undefined {
    if (code.calls.has(offset)) return undefined
    const { text } = code.file
    const search = new Search(code, top, this.#into)
    const given = indexOf(code)
      .propsBySymbol.get(holder)
      ?.find(
        ({ prop: { at, end } }) =>
          at <= offset && offset < end && HAS_NO_CALL.test(text.slice(at, offset)),
      )
    if (given?.call.one.kind === 'element') search.give(given.call, 0, { key: given.prop.name })
    else if (given) search.give(given.call, given.position, {})
    else {
      const start = Math.max(0, offset - LONGEST_ARGUMENTS)
      const found = LEADING_ARGUMENTS.exec(text.slice(start, offset))
      const call = found && code.calls.get(start + found.index)
      if (!call) return undefined
      search.give(call, found[2].split(',').length - 1, {})
    }
    return search.finish()
  }

  /** For a name that is the value of a member, in an object that `owner` makes. */
  #ofMember(
    code: Instructions,
    top: FlowFunction,
    owner: FlowFunction,
    site: Named,
  ): Fate | undefined {
    const offset = code.offsetOf(site)
    if (code.calls.has(offset)) return undefined
    const before = code.file.text.slice(Math.max(0, offset - LONGEST_ARGUMENTS), offset)
    const found = LEADING_KEY.exec(before)
    if (!found) return undefined
    const key = found[1] ?? site.name
    // An inner object is made before the one around it.
    const register = owner.code.findIndex(
      (one) => one.op === 'object' && one.at <= offset && offset < one.end,
    )
    const object = owner.code[register] as Instruction | undefined
    if (object?.op !== 'object' || !object.keys) return undefined
    if (!found[1] && !object.keys.some((one) => code.textOf(one) === key)) return undefined

    const search = new Search(code, top, this.#into, LATER_OPTION.test(key))
    search.add(owner, register, { key })
    return search.finish()
  }

  /** What a function does with an argument, or a Svelte component with the member of its props. */
  readonly #into: Into = ({ file, index }, position, key, isLaterOption) => {
    const indexed = this.#graph.files.get(file)!
    const code = instructionsOf(indexed)
    const callee = indexOf(code).bySymbol.get(index)
    const symbol = indexed.facts.symbols[index]
    if (!callee || !isPlainFunction(code, callee, symbol) || this.#depth >= MOST_DEPTH) {
      return undefined
    }
    const isComponent = symbol.componentScript === true
    if (isComponent !== (position === 'props')) return undefined
    if (isComponent && (!file.endsWith('.svelte') || indexed.facts.templateFault)) return undefined

    return this.#once(callee, `${position} ${key} ${isLaterOption}`, () => {
      const search = new Search(code, callee, this.#into, isLaterOption)
      let hasProps = false
      for (const [register, one] of callee.code.entries()) {
        if (one.op === 'rest') search.add(callee, register, {})
        else if (one.op === 'parameter' && one.index === position) {
          search.add(callee, register, { key })
        } else if (
          one.op === 'call' &&
          isComponent &&
          code.makerOf(callee, register) === '$props'
        ) {
          hasProps = true
          search.add(callee, register, { key })
        }
      }
      // Without `$props()`, its props are variables that the flow does not mark.
      if (isComponent && !hasProps) return LOST
      this.#depth++
      const fate = search.finish()
      this.#depth--
      return fate
    })
  }

  /** A function that hands the value to itself is taken to run it. */
  #once(owner: FlowFunction, question: string, answer: () => Fate): Fate {
    const known = this.#fates(owner)
    if (!known.has(question)) known.set(question, LOST).set(question, answer())
    return known.get(question)!
  }
}

type Into = (
  callee: SymbolRef,
  position: number | 'props',
  key: string | undefined,
  isLaterOption: boolean,
) => Fate | undefined

const isPartOfOuter = ({ symbol }: FlowFunction, symbols: readonly SourceSymbol[]): boolean =>
  symbol === undefined || symbols[symbol].inline === true

/** The function of a symbol, after those around it, and then its callbacks around an offset. */
function functionsTo(code: Instructions, symbol: number, offset: number): FlowFunction[] {
  const { bySymbol, inner } = indexOf(code)
  const { symbols } = code.file.facts
  const around: FlowFunction[] = []
  const own = bySymbol.get(symbol)
  for (let one = own; one && one.parent >= 0; one = code.functions[one.parent]) around.unshift(one)

  for (let outer = own; outer;) {
    const holding = inner.get(outer)?.filter(({ at, end }) => at <= offset && offset < end) ?? []
    // The functions that stand for a template may share a place.
    outer = holding.length === 1 && isPartOfOuter(holding[0], symbols) ? holding[0] : undefined
    if (outer) around.push(outer)
  }
  return around
}

/** A method may be overridden, and a wrapper that is not known may do more than its function. */
function isPlainFunction(code: Instructions, callee: FlowFunction, symbol: SourceSymbol): boolean {
  if (!symbol.wrapsFunction) return symbol.kind === 'function'
  const outer = code.outer(callee, 1)
  let register: Register | undefined = indexOf(code).closures.get(callee)
  for (let wrappers = 0; register !== undefined; wrappers++) {
    const user: Register | undefined = usersIn(outer)[register]?.[0]
    const one = user === undefined ? undefined : outer.code[user]
    if (one?.op !== 'call' || one.kind === 'element' || !one.args.includes(register)) {
      return wrappers > 0
    }
    if (!TRANSPARENT.test(code.siteOf(one)?.name ?? '')) return false
    register = user
  }
  return false
}

/** Follows one value through a function and the closures in it. */
class Search {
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
    const { reads } = indexOf(this.#code)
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
    const closure = indexOf(this.#code).closures.get(owner)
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
