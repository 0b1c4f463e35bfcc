/** A prop named `on…` is a handler, unless the component that is given it calls it as it renders. */
import {
  ANY_EVENT,
  type Definition,
  functionsAround,
  placeKeyOf,
  type PropUse,
  propUsesIn,
  standsIn,
} from '../../graph/index.ts'
import type { Callback, CallSite, CodeGraph } from '../../source/index.ts'
import { cached, groupBy, memoize, reachable } from '../../util/index.ts'
import { isItem, type Node, type Step } from './chains.ts'
import { isDefinition } from './items.ts'

type StepsFrom = (node: Node) => readonly Step[]

/** Whether a callback runs at once. */
type Runs = 'surely' | 'perhaps' | undefined

/** So many components down, a prop is followed under new names. */
const MOST_RENAMES = 8
/** And so many, an event is followed from one listener to the next. */
const MOST_OPEN = 64

export class Props {
  readonly #graph: CodeGraph
  readonly #from: StepsFrom
  readonly #atOnceFrom: StepsFrom
  readonly #called = new Map<Node, Step[]>()
  readonly #open = new Set<Node>()

  /** `atOnceFrom` takes every such prop for a handler. */
  constructor(graph: CodeGraph, from: StepsFrom, atOnceFrom: StepsFrom) {
    this.#graph = graph
    this.#from = from
    this.#atOnceFrom = atOnceFrom
  }

  /** The steps in the props that the node's children call as they render. */
  calledFrom(node: Node): Step[] {
    const known = this.#called.get(node)
    // A component may render itself.
    if (known || this.#open.has(node) || this.#open.size > MOST_OPEN) return known ?? []
    this.#open.add(node)
    const steps = this.#atOnceFrom(node).flatMap((element) =>
      callbacksOf(element).flatMap((callback) => {
        const runs = this.#runsIn(element, callback, 0)
        return runs ? this.#stepsIn(node as Definition, element, callback, runs) : []
      }),
    )
    this.#open.delete(node)
    this.#called.set(node, steps)
    return steps
  }

  #stepsIn(parent: Definition, element: Step, callback: Callback, runs: Runs): Step[] {
    const file = this.#graph.files.get(parent.file)!
    const later = this.#from(parent).filter(
      ({ links: [link] }) => (link?.site as CallSite)?.timing === 'later' && link.verb !== 'loads',
    )
    const written = later.filter(({ links }) => standsIn(file, callback, links[0].site))
    // A function in an object is a closure with a name, and no call leads to it.
    const closures = this.#from(parent).filter(
      ({ to, links }) => links.length === 0 && standsIn(file, callback, (to as Definition).symbol),
    )
    if (callback.isSpread && closures.length > 0) {
      const links = [{ ...element.links[0], verb: 'hands on' }]
      return [...closures.map(({ to }) => ({ to, links })), ...written].map(inDoubt)
    }

    // Value flow puts what it finds in any of an element's props at the element's name.
    const place = placeKeyOf(element.links[0])
    if (written.length === 0) {
      return later.filter(({ links }) => placeKeyOf(links[0]) === place).map(inDoubt)
    }

    return written.flatMap((step) => {
      const site = step.links[0].site as CallSite
      const around = functionsAround(file, callback, site)
      const inner = around.slice(1)
      if (inner.some(({ timing }) => timing === 'later')) return []
      const isHandedOn = around.length > 0 && site.kind === 'reference'
      const isSure = runs === 'surely' && !isHandedOn && !inner.some(({ timing }) => timing)
      return isSure ? step : inDoubt(step)
    })
  }

  #runsIn(element: Step, { name, isListener, isSpread }: Callback, depth: number): Runs {
    if (isSpread) {
      const all = [...this.#usesBelow(element.to).values()].flat()
      const callsAny = all.some(({ use }) => use.owner !== undefined && isCalledAtOnce(use))
      return callsAny ? 'perhaps' : undefined
    }
    if (name === undefined) return undefined
    if (depth > MOST_RENAMES) return 'perhaps'

    let runs: Runs
    const component = element.to as Definition
    const uses = this.#usesBelow(element.to)
    const all = [...(uses.get(name) ?? []), ...((isListener && uses.get(ANY_EVENT)) || [])]
    for (const { use, holder, isSure } of all) {
      const { site, owner, manner } = use
      if (manner === 'emitted' && !isListener && !isInVue(holder) && !isInVue(component)) continue
      if (site.timing === 'later' || manner === 'passed') {
        if (this.#isPassedOn(holder, use, depth)) runs = 'perhaps'
        continue
      }
      const isOwn =
        holder.file === component.file && (owner === 'file' || owner === component.index)
      const isCalled = isCalledAtOnce(use) && !isListener
      if (isOwn && isCalled && isSure && !element.doubt) return 'surely'
      runs = 'perhaps'
    }
    return runs
  }

  /** Whether the prop goes on to a component that calls it, as in `<Inner onLoad={onCount} />`. */
  #isPassedOn(parent: Definition, use: PropUse, depth: number): boolean {
    const file = this.#graph.files.get(parent.file)!
    return this.#atOnceFrom(parent).some((element) => {
      const all = callbacksOf(element)
      let holding = all.filter((one) => standsIn(file, one, use.site))
      if (use.manner === 'passed') {
        if (all !== use.site.callbacks) return false
        holding = all.filter(({ at, end }) => file.text.slice(at, end).includes(use.name))
        // It has another name here.
        if (holding.length === 0) holding = all.filter(({ isSpread }) => !isSpread)
      }
      return holding.some((one) => this.#passes(element, one, depth + 1))
    })
  }

  /** Components may hand a prop round in a circle, so each way is tried once. */
  #passes(element: Step, callback: Callback, depth: number): boolean {
    const known = this.#passed(element)
    if (!known.has(callback)) {
      known.set(callback, false)
      known.set(callback, this.#runsIn(element, callback, depth) !== undefined)
    }
    return known.get(callback)!
  }

  readonly #passed = cached((_element: Step) => new Map<Callback, boolean>())

  /** By name, the uses of props in all the code that runs as a component renders. */
  readonly #usesBelow = memoize((component: Node) => {
    const withProps = reachable([component], (node) =>
      this.#atOnceFrom(node).flatMap((step) => (mayGiveProps(step) ? [step.to] : [])),
    )
    const withEvents = this.#withEventsOf(component)
    const found: { use: PropUse; holder: Definition; isSure: boolean }[] = []
    const reached = new Map<Node, boolean>([[component, true]])
    // This map grows while it is read.
    for (const [node, isSure] of reached) {
      for (const { to, doubt } of this.#atOnceFrom(node)) {
        if (doubt !== 'name' && !reached.has(to)) reached.set(to, isSure && !doubt)
      }
      if (!isItem(node) || !isDefinition(node)) continue
      for (const { to } of isInVue(node) && withEvents.has(node) ? this.calledFrom(node) : []) {
        if (!reached.has(to)) reached.set(to, false)
      }
      for (const use of propUsesIn(this.#graph.files.get(node.file)!).get(node.index) ?? []) {
        // A component further down has props and events of its own.
        const isMeant =
          use.manner === 'emitted'
            ? withEvents.has(node) || node.file === (component as Definition).file
            : use.owner === undefined || withProps.has(node)
        if (isMeant) found.push({ use, holder: node, isSure })
      }
    }
    return groupBy(found, ({ use }) => use.name)
  })

  /** The code whose events are a component's: its own, its composables, and what its listeners fall through to. */
  #withEventsOf(component: Node): Set<Node> {
    const keepsEvents = (step: Step): boolean =>
      step.doubt !== 'name' &&
      (!isVueComponent(step.to) ||
        step.links.length === 0 ||
        callbacksOf(step).some((one) => one.isInherited))
    return reachable([component], (node) =>
      [...this.#atOnceFrom(node), ...(isInVue(node) ? this.calledFrom(node) : [])]
        .filter(keepsEvents)
        .map(({ to }) => to),
    )
  }
}

const isInVue = (node: Node): node is Definition =>
  isItem(node) && isDefinition(node) && node.file.endsWith('.vue')

const isVueComponent = (node: Node): boolean =>
  isItem(node) ? isInVue(node) && node.symbol.markupLines !== undefined : node.every(isVueComponent)

const isCalledAtOnce = ({ manner, site }: PropUse): boolean => manner === 'called' && !site.timing

const callbacksOf = ({ links: [link] }: Step): readonly Callback[] =>
  (link?.site as CallSite | undefined)?.callbacks ?? []

/** A helper may be given anything, and in Vue what a component does not declare falls through. */
function mayGiveProps(step: Step): boolean {
  const [link] = step.links
  if (!link || !/^[A-Z]/.test(link.site.name)) return true
  return (
    (link.from as Definition).file.endsWith('.vue') || callbacksOf(step).some((one) => one.isSpread)
  )
}

const inDoubt = (step: Step): Step => ({
  ...step,
  doubt: step.doubt ?? 'timing',
  isExhaustive: false,
})
