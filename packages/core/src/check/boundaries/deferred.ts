/** Leaves out of rendering the callbacks that the project's own helpers and components keep for later. */
import { Deferrals, type Definition, definitionIn } from '../../graph/index.ts'
import type { CodeGraph } from '../../source/index.ts'
import { addTo, memoize } from '../../util/index.ts'
import { isItem, type Node, type Step } from './chains.ts'
import { isDefinition } from './items.ts'

type StepsFrom = (node: Node) => readonly Step[]

/** `stepsFrom` has all that may run at once. */
export function withoutDeferred(graph: CodeGraph, stepsFrom: StepsFrom): StepsFrom {
  const deferrals = new Deferrals(graph)

  /** For a step that is deferred, the functions that would take it if anything called them at once. */
  const waysTo = memoize(({ links: [link] }: Step): readonly Definition[] | undefined => {
    if (!link || !('timing' in link.site) || link.site.timing !== 'unknown') return undefined
    const exposed = deferrals.of(link.from as Definition, link.site)
    return exposed && [...exposed].filter(isOffered)
  })

  let rendered: ReadonlySet<Node> | undefined
  function findRendered(): Set<Node> {
    const reached = new Set<Node>(renderersIn(graph))
    const waiting = new Map<Node, Node[]>()
    // This set grows while it is read.
    for (const node of reached) {
      if (isItem(node) && isDefinition(node)) reached.add(definitionIn(node.facts, node.index))
      for (const to of waiting.get(node) ?? []) reached.add(to)
      for (const step of stepsFrom(node)) {
        const ways = waysTo(step)
        if (!ways || ways.some((way) => reached.has(way))) reached.add(step.to)
        else for (const way of ways) addTo(waiting, way, step.to)
      }
    }
    return reached
  }

  return memoize((node: Node) =>
    stepsFrom(node).filter(
      (step) => waysTo(step)?.some((way) => (rendered ??= findRendered()).has(way)) ?? true,
    ),
  )
}

/** A parent can call only what a component exports. */
function isOffered({ symbol, facts }: Definition): boolean {
  const parent = facts.symbols[symbol.parent]
  return (parent.componentScript ? symbol : parent).exported === true
}

function renderersIn({ files }: CodeGraph): Definition[] {
  return [...files.values()].flatMap(({ facts }) =>
    facts.symbols.flatMap(({ renders }, index) => (renders ? definitionIn(facts, index) : [])),
  )
}
