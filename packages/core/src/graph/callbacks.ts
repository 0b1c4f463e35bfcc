/** The `callbacks` of calls: what stands in them, and which of its props a component calls. */
import {
  type Callback,
  type CallInstruction,
  type CallSite,
  type FlowFunction,
  type IndexedFile,
  type Instruction,
  NO_SYMBOL,
  type Register,
} from '../source/index.ts'
import { cached, groupBy } from '../util/index.ts'
import { laterOf } from './flow/sites.ts'
import { instructionsOf, type Position } from './instructions.ts'

const HANDLER = /^on./
const GIVES_PROPS = /^(?:\$props|(?:vue\.)?(?:defineProps|withDefaults))$/
/** These emit when the value that they return is set. */
const EMITS_LATER = /^useVModels?$/

/** The name of a use that may emit any event. */
export const ANY_EVENT = 'on*'

const listenerOf = (event: string): string =>
  `on-${event}`.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase())

export function standsIn(file: IndexedFile, { at, end }: Callback, position: Position): boolean {
  const offset = instructionsOf(file).offsetOf(position)
  return at <= offset && offset < end
}

/** The inline functions of a callback that are around a position, outermost first. */
export function functionsAround(
  file: IndexedFile,
  callback: Callback,
  position: Position,
): FlowFunction[] {
  const offset = instructionsOf(file).offsetOf(position)
  return (file.facts.flow?.functions ?? []).filter(
    ({ at, end }, index) => index > 0 && callback.at <= at && at <= offset && offset < end,
  )
}

/** A place that may run a prop. */
export interface PropUse {
  /** The prop's name, which the code may have under another. */
  readonly name: string
  readonly site: CallSite
  /** It is called, handed to what is called, given to a child as a handler, or run by `emit`. */
  readonly manner: 'called' | 'handed' | 'passed' | 'emitted'
  /** It is read from the props of the file, or from the first parameter of this symbol. */
  readonly owner?: number | 'file'
}

/** By the symbol that holds them. */
export const propUsesIn = cached((file: IndexedFile): Map<number, PropUse[]> => {
  const { facts, links } = file
  const code = instructionsOf(file)

  function ownerOf(start: FlowFunction, object: Register): PropUse['owner'] {
    const { owner, one } = code.sourceOf(start, object) ?? {}
    if (one?.op === 'parameter' && one.index === 0) return owner!.symbol
    return GIVES_PROPS.test(code.makerOf(start, object) ?? '') ? 'file' : undefined
  }

  const uses: PropUse[] = []
  function add(
    inside: FlowFunction,
    value: Register,
    site: CallSite,
    manner: PropUse['manner'],
  ): boolean {
    const { owner, one } = code.sourceOf(inside, value) ?? {}
    const name = one?.op === 'get' && code.textOf(one.key)
    if (name) uses.push({ name, site, manner, owner: ownerOf(owner!, one.object) })
    return Boolean(name)
  }

  const isEmit = (inside: FlowFunction, value: Register): boolean =>
    code.makerOf(inside, value) === 'defineEmits'

  function addEvent(inside: FlowFunction, call: CallInstruction, site: CallSite): void {
    const emits = (name: string): number => uses.push({ name, site, manner: 'emitted' })
    const status = links.calls[call.site!]?.status
    const mayRunArguments =
      status === 'external' && call.runs !== 'later' && !EMITS_LATER.test(site.name)
    if (mayRunArguments && call.args.some((value) => isEmit(inside, value))) emits(ANY_EVENT)

    const isPlain = call.key === undefined
    const isNamed = /^\$?emits?$/.test(site.name) || (isPlain && isEmit(inside, call.callee))
    const event = code.textOf(call.args[0])
    if (event === undefined) {
      if (isNamed && (isPlain || site.name === '$emit')) emits(ANY_EVENT)
      return
    }
    // A composable may have `emit` under any name.
    const isGiven = isPlain && code.sourceOf(inside, call.callee)?.one.op === 'parameter'
    const isOpen = status !== 'external' && status !== 'resolved'
    if (isNamed || isGiven || isOpen) emits(listenerOf(event))
  }

  /** Setting the value of `defineModel` emits its update. */
  function addUpdate(inside: FlowFunction, { object, at, end }: Instruction & { op: 'set' }): void {
    if (code.makerOf(inside, object) !== 'defineModel') return
    const [first] = (code.sourceOf(inside, object)!.one as CallInstruction).args
    let timing: CallSite['timing']
    let holder = inside
    for (; holder.symbol === undefined && holder.parent >= 0; holder = code.outer(holder, 1)) {
      timing = laterOf(timing, holder.timing)
    }
    const place = { ...code.lines.span(at, end), from: holder.symbol ?? NO_SYMBOL, timing }
    const name = listenerOf(`update:${code.textOf(first) ?? 'modelValue'}`)
    uses.push({ name, site: { name: 'value', kind: 'call', ...place }, manner: 'emitted' })
  }

  function addCallee(inside: FlowFunction, call: CallInstruction, site: CallSite): void {
    if (call.key !== undefined || !add(inside, call.callee, site, 'called')) {
      const owner = call.key === undefined ? undefined : ownerOf(inside, call.callee)
      // A function that the linker knows by this name is no prop.
      const isOpen = owner !== undefined || links.calls[call.site!]?.status !== 'resolved'
      if (isOpen) uses.push({ name: site.name, site, manner: 'called', owner })
    }
  }

  function addArgument(
    inside: FlowFunction,
    call: CallInstruction,
    site: CallSite,
    at: Register,
  ): void {
    const given = inside.code[at] as Instruction | undefined
    if (given?.op === 'object' && call.kind === 'element') {
      given.values.forEach((value, index) => {
        const key = code.textOf(given.keys?.[index])
        const isHandler = site.callbacks?.some(({ name }) => name === key)
        add(inside, value, site, isHandler ? 'passed' : 'handed')
      })
    } else if (given?.op === 'call' && given.runs === 'later' && site.callbacks) {
      add(inside, given.args[0], site, 'passed')
    } else if (call.runs !== 'later') add(inside, at, site, 'handed')
  }

  for (const inside of code.functions) {
    for (const one of inside.code) {
      if (one.op === 'set') addUpdate(inside, one)
      if (one.op !== 'call' || one.site === undefined) continue
      const site = facts.calls[one.site]
      addEvent(inside, one, site)
      addCallee(inside, one, site)
      for (const argument of one.args) addArgument(inside, one, site, argument)
    }
  }
  return groupBy(
    uses.filter(({ name }) => HANDLER.test(name)),
    ({ site }) => site.from,
  )
})
