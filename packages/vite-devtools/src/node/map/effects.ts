import {
  type CallSteps,
  type External,
  isExternal,
  isItem,
  type Step,
} from '@unplugin-sage/core/check'
import type { Definition } from '@unplugin-sage/core/graph'
import { type Effect, EFFECTS, effectsOf } from '@unplugin-sage/core/model'
import { addTo, reachable } from '@unplugin-sage/core/util'
import { type HopRow, type MapCode, PASSING } from '../../shared/map/data.ts'
import type { FileFilter } from '../host.ts'

type Node = Step['to']

/** A step, with what takes it. */
interface Hop {
  readonly from: Node
  readonly step: Step
}

/** Neither a list of candidates, nor a library that runs the project's code. */
const isCode = (node: Node): node is Definition => isItem(node) && !isExternal(node)

/**
 * One search backwards from each effect. A receiver known only by a method's name is left out.
 * The search also meets variants of `definitions`, which have an effect only for their caller.
 */
export function findEffects(
  definitions: readonly Definition[],
  numberOf: (definition: Definition) => number,
  steps: CallSteps,
  isShown: FileFilter,
): MapCode['effects'] {
  const into = new Map<Node, Hop[]>()
  const uses = new Map<Effect, Hop[]>()
  const effectsAt = effectFinder()

  const nodes = new Set<Node>(definitions)
  // This set grows while it is read.
  for (const from of nodes) {
    for (const step of steps.from(from)) {
      const { to, doubt } = step
      if (doubt === 'name') continue
      if (isItem(to) && isExternal(to)) {
        for (const effect of effectsAt(to)) addTo(uses, effect, { from, step })
        if (steps.from(to).length === 0) continue
      }
      addTo(into, to, { from, step })
      nodes.add(to)
    }
  }

  return EFFECTS.filter((effect) => uses.has(effect)).map((effect) => [
    effect,
    rowsOf(findChains(uses.get(effect)!, into), numberOf, isShown),
  ])
}

/** The first step of a node's shortest chain, and the rest from the next code on. */
interface Chain extends Hop {
  readonly rest: Chain | undefined
  readonly isCertain: boolean
}

/** The certain ones first, and of each kind the nearest first. */
function findChains(direct: readonly Hop[], into: ReadonlyMap<Node, readonly Hop[]>): Chain[] {
  const chains = new Map<Node, Chain>()
  for (const isCertain of [true, false]) {
    const take = (hop: Hop, rest: Chain | undefined): void => {
      if (chains.has(hop.from) || (isCertain && hop.step.doubt)) return
      chains.set(hop.from, { ...hop, rest, isCertain })
    }
    for (const hop of direct) take(hop, undefined)
    // This map grows while it is read.
    for (const [node, chain] of chains) {
      for (const hop of into.get(node) ?? []) take(hop, isCode(node) ? chain : chain.rest)
    }
  }
  return [...chains.values()]
}

/** A variant gets a row only if a definition's chain passes it. */
function rowsOf(
  chains: readonly Chain[],
  numberOf: (definition: Definition) => number,
  isShown: FileFilter,
): HopRow[] {
  const isOwn = ({ from }: Chain): boolean => isCode(from) && !from.original
  const needed = reachable(chains.filter(isOwn), ({ rest }) => (rest ? [rest] : []))
  const kept = chains.filter((chain) => needed.has(chain))
  const positions = new Map(kept.map((chain, at) => [chain, at]))

  return kept.map((chain): HopRow => {
    const { step, rest, isCertain } = chain
    const from = chain.from as Definition
    const name = isShown(from.file) ? (step.to as External).name : ''
    const role = isOwn(chain) ? Number(isCertain) : PASSING
    const line = step.links.at(0)?.site.line ?? 0
    return rest
      ? [numberOf(from), numberOf(rest.from as Definition), line, role, positions.get(rest)]
      : [numberOf(from), name, line, role]
  })
}

/** A few hundred names are used tens of thousands of times. */
function effectFinder(): (external: External) => readonly Effect[] {
  const known = new Map<string, readonly Effect[]>()
  return (external) => {
    const { name, language, origin, withoutArguments } = external
    const key = `${language} ${origin.kind} ${withoutArguments} ${name}`
    if (!known.has(key)) known.set(key, effectsOf({ ...external, ...origin }))
    return known.get(key)!
  }
}
