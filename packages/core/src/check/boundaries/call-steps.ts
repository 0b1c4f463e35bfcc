/** The steps of the verbs that speak of code. They follow the same calls as envelopes do. */
import {
  bodiesOf,
  type Call,
  type Definition,
  definitionIn,
  entriesOf,
  type ExternalUse,
  holds,
  indexCalls,
  indexExternalUses,
  indexPossibleUses,
  isGuessOnUnread,
  loadsFrom,
  nameOfOrigin,
} from '../../graph/index.ts'
import {
  type CallSite,
  type CodeGraph,
  isCallable,
  isType,
  type ReadSite,
  type Span,
} from '../../source/index.ts'
import { cached, memoize } from '../../util/index.ts'
import { testsMatcher } from './atoms.ts'
import { isItem, type Node, type Step } from './chains.ts'
import { withoutDeferred } from './deferred.ts'
import { type External, isDefinition, isExternal, type Item } from './items.ts'
import { Props } from './props.ts'

const VERBS = { call: 'calls', construct: 'constructs', reference: 'hands on' }

/** The steps from a library's call to the project's code that it runs, as a bus runs a handler. */
const ONWARD = new WeakMap<External, readonly Step[]>()

/** The body of a Python class runs where it is written, so constructing the class does not run it. */
const CONSTRUCTED = new WeakSet<Definition>()

const asConstructed = cached((target: Definition): Definition => {
  if (target.facts.language !== 'python' || !isType(target.symbol)) return target
  const copy = { ...target }
  CONSTRUCTED.add(copy)
  return copy
})

/** The steps of a graph under the setting `tests`. They outlast edits of the model. */
export function callStepsOf(graph: CodeGraph, tests: readonly string[] = []): CallSteps {
  const known = stepsByTests(graph)
  const key = JSON.stringify(tests)
  if (!known.has(key)) {
    const solved = indexCalls(graph).solution.graph
    const earlier = solved === graph ? undefined : callStepsOf(solved, tests)
    known.set(key, new CallSteps(graph, testsMatcher({ graph, tests }), earlier))
  }
  return known.get(key)!
}

const stepsByTests = cached((_graph: CodeGraph) => new Map<string, CallSteps>())

export class CallSteps {
  readonly #graph: CodeGraph
  readonly #isTest: (item: Item) => boolean
  readonly #props: Props
  readonly #withoutHandlers: (node: Node) => readonly Step[]
  readonly #known = new Map<Node, readonly Step[]>()
  readonly #carriedOver: ((node: Node) => readonly Step[] | undefined) | undefined

  /** `earlier` are the steps of the graph whose value flow a preview goes by. */
  constructor(graph: CodeGraph, isTest: (item: Item) => boolean, earlier?: CallSteps) {
    this.#graph = graph
    this.#isTest = isTest
    this.#withoutHandlers = withoutDeferred(graph, this.#withoutLater)
    this.#props = new Props(graph, this.from, this.#withoutHandlers)
    this.#carriedOver = earlier && untouchedSteps(earlier.#known, earlier.#graph, graph)
  }

  /** All that running the node may run. */
  readonly from = (node: Node): readonly Step[] => {
    let steps = this.#known.get(node)
    if (!steps) this.#known.set(node, (steps = this.#carriedOver?.(node) ?? this.#list(node)))
    return steps
  }

  #list(node: Node): readonly Step[] {
    // A test's double is no candidate in a real run.
    if (Array.isArray(node)) {
      return node.flatMap((to: Definition) => (this.#isTest(to) ? [] : { to, links: [] }))
    }
    if (isExternal(node as Item)) return ONWARD.get(node as External) ?? []
    if (!isDefinition(node as Item)) return []

    const definition = node as Definition
    if (CONSTRUCTED.has(definition)) return []
    const inner = bodiesOf(indexCalls(this.#graph), definition, () => false).slice(1)
    return [...this.#written(definition), ...inner.map((to) => ({ to, links: [] }))]
  }

  /** Only what runs before it returns: no handlers, effects or other callbacks for later. */
  readonly atOnceFrom = memoize((node: Node): readonly Step[] => [
    ...this.#withoutHandlers(node),
    ...this.#props.calledFrom(node),
  ])

  readonly #withoutLater = memoize((node: Node): readonly Step[] =>
    this.from(node).flatMap((step) => {
      const [link] = step.links
      if (!link) {
        const { symbol } = step.to as Definition
        if (Array.isArray(node)) return step
        if (isInClosure(step.to as Definition, node as Definition)) return []
        if (symbol.inline || !isCallable(symbol)) return step
        return symbol.passed ? handingOn(node as Definition, step.to as Definition) : []
      }
      if (link.verb === 'loads') return []

      const { timing } = link.site as CallSite | ReadSite
      if (timing === 'later') return []
      return timing ? { ...step, doubt: step.doubt ?? 'timing', isExhaustive: false } : step
    }),
  )

  /** Of a variant's steps, those that its original does not take. */
  addedTo(variant: Definition, steps: readonly Step[]): Step[] {
    const calls = indexCalls(this.#graph)
    const known = new Set(
      calls.usesFrom(definitionIn(variant.facts, variant.index)).map(({ site }) => site),
    )
    const added = [
      ...calls.addedIn(variant),
      ...calls.usesFrom(variant).filter(({ site }) => !known.has(site)),
    ]
    const sites = new Set<object>(added.map(({ site }) => site))
    return steps.filter(({ links }) => links.length === 0 || sites.has(links[0].site))
  }

  #written(definition: Definition): Step[] {
    const file = this.#graph.files.get(definition.file)!
    const holder = definitionIn(definition.facts, definition.index)
    // What a test has stored is not there in a real run.
    const isReal = ({ stores, targets }: Call): boolean =>
      !stores || this.#isTest(holder) || !targets.every(this.#isTest)
    const isOwn = ({ site }: { site: Span }): boolean => holds(definition, site)
    return [
      ...indexCalls(this.#graph)
        .from(definition)
        .filter((call) => isReal(call) && !isGuessOnUnread(this.#graph, call))
        .flatMap((call) => stepsOfCall(call)),
      ...(indexExternalUses(file).get(holder) ?? []).filter(isOwn).map(stepOfUse),
      ...(indexPossibleUses(file).get(holder) ?? [])
        .filter(isOwn)
        .map((use): Step => ({ ...stepOfUse(use), doubt: 'member' })),
      ...indexCalls(this.#graph)
        .usesFrom(definition)
        .map(({ site, origin, isSure }): Step => ({
          ...stepOfUse({ from: holder, site, origin }),
          doubt: isSure ? undefined : 'candidate',
        })),
      ...loadsFrom(this.#graph, definition).flatMap((call) => stepsOfCall(call, 'loads')),
    ]
  }
}

/** Gives the known steps of a node, unless an edit has touched its file or one that they lead into. */
function untouchedSteps(
  known: ReadonlyMap<Node, readonly Step[]>,
  before: CodeGraph,
  after: CodeGraph,
): (node: Node) => readonly Step[] | undefined {
  const relinked = new Set<string>()
  const edited = new Set<string>()
  for (const [file, earlier] of before.files) {
    const later = after.files.get(file)
    if (later === earlier) continue
    relinked.add(file)
    if (later?.facts !== earlier.facts) edited.add(file)
  }

  const isEdited = ({ file }: { file: string }): boolean => edited.has(file)
  const hasEdited = cached((list: readonly Definition[]) => list.some(isEdited))
  function isTouched({ to, links }: Step): boolean {
    for (const { stores } of links) if (stores && [...stores.values()].some(isEdited)) return true
    if (!isItem(to)) return hasEdited(to)
    return isDefinition(to) ? isEdited(to) : ONWARD.get(to as External)?.some(isTouched) === true
  }
  return (node) => {
    const steps = known.get(node)
    const isRelinked = isItem(node) && isDefinition(node) && relinked.has(node.file)
    return isRelinked || steps?.some(isTouched) ? undefined : steps
  }
}

/** Whether another function stands between the two. The part then runs only if that one does. */
function isInClosure({ symbol, facts: { symbols } }: Definition, outer: Definition): boolean {
  for (let at = symbol.parent; at > outer.index; at = symbols[at].parent) {
    if (isCallable(symbols[at]) && !symbols[at].inline) return true
  }
  return false
}

/** The step to a function in an object of options, which no call names. */
function handingOn(from: Definition, to: Definition): Step {
  const { name, line, column, endColumn } = to.symbol
  const site = { name, line, column, endColumn, kind: 'reference', timing: 'unknown' }
  return { to, links: [{ from, site, verb: VERBS.reference }], doubt: 'timing' }
}

function stepsOfCall(call: Call, verb = VERBS[call.site.kind]): Step[] {
  const { from, site, status, link, declaration, stores, through } = call
  const entries = entriesOf(call)
  const links = [{ from, site, verb, stores }]
  const named: Step[] = declaration ? [{ to: declaration, links }] : []

  let steps: Step[] = []
  if (status === 'resolved') steps = entries.map((to) => ({ to: asConstructed(to), links }))
  // A name is no reason to doubt a receiver that is known to be a package's.
  else if (entries.length > 0 && !(link.byName && link.origin)) {
    const doubt = link.byName ? 'name' : 'candidate'
    steps = [{ to: entries, links, doubt, isExhaustive: call.isExhaustive }]
  }
  if (!through) return [...named, ...steps]

  // The library's own call is a step, so that it can be a gate.
  const { to } = stepOfUse({ from, site, origin: through })
  const onward = steps.map((step) => ({ ...step, links: [{ ...links[0], by: to as External }] }))
  ONWARD.set(to as External, onward)
  return [{ to, links }]
}

function stepOfUse({ from, site, origin }: ExternalUse): Step {
  const { language } = from.facts
  const call = 'kind' in site ? site : undefined
  const name = nameOfOrigin(origin, language)
  return {
    to: { origin, name, file: from.file, language, withoutArguments: call?.withoutArguments },
    links: [{ from, site, verb: call ? VERBS[call.kind] : 'uses' }],
  }
}
