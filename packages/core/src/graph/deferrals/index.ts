/**
 * Proves that a callback does not run before the function that hands it on returns. It follows each
 * use of the value through the project's own functions and components, and gives up at any other.
 */
import type {
  CodeGraph,
  FlowFunction,
  Instruction,
  Register,
  SourceSymbol,
  Span,
} from '../../source/index.ts'
import { cached } from '../../util/index.ts'
import type { Definition } from '../definitions.ts'
import { placeKeyOf } from '../edge.ts'
import { type Instructions, instructionsOf } from '../instructions.ts'
import { type Fate, type Into, LATER_OPTION, Search } from './search.ts'
import { tablesOf, usersIn } from './tables.ts'

/** So many functions and components down, a callback is taken to run. */
const MOST_DEPTH = 12
/** What these return runs their function as it is written. */
const TRANSPARENT = /^(?:memo|forwardRef|useCallback)$/
/** From the name of a call to a name among its arguments, where only names stand between them. */
const LEADING_ARGUMENTS = /([\w$]+)\s*\(([\w$.,?!\s]*)$/
/** From the start of a member to a name that is its value. */
const LEADING_KEY = /[{,]\s*(?:([\w$]+)\s*:[\w$.?!\s]*)?$/
const LONGEST_ARGUMENTS = 200
const HAS_NO_CALL = /^[^(`<>]*$/

type Named = Span & { readonly name: string }

const LOST: Fate = { mayRun: true, isReturned: false, exposed: new Set() }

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
    const callback = tablesOf(code).passed.get(placeKeyOf({ site }))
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
    const given = tablesOf(code)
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

  readonly #into: Into = ({ file, index }, position, key, isLaterOption) => {
    const indexed = this.#graph.files.get(file)!
    const code = instructionsOf(indexed)
    const callee = tablesOf(code).bySymbol.get(index)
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

const isPartOfOuter = ({ symbol }: FlowFunction, symbols: readonly SourceSymbol[]): boolean =>
  symbol === undefined || symbols[symbol].inline === true

/** The function of a symbol, after those around it, and then its callbacks around an offset. */
function functionsTo(code: Instructions, symbol: number, offset: number): FlowFunction[] {
  const { bySymbol, inner } = tablesOf(code)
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
  let register: Register | undefined = tablesOf(code).closures.get(callee)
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
