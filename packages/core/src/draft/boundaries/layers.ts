/** Proposes `layers` clauses for some blocks, and `belongs to` for those of the whole project. */
import { childOf, globOf, groupBy, isWithin, parentOf } from '../../util/index.ts'
import { eachIn, unionOf } from './globs.ts'
import { type Context, MOST_BREACHES } from './judge.ts'
import { type Block, byChild, bySize, foldersOf, singular } from './layout.ts'
import {
  filesIn,
  knotsIn,
  type Layer,
  type Stack,
  stacksOf,
  straysIn,
  strengthOf,
  tangleIn,
  type Traffic,
  trafficOf,
  withoutStrays,
} from './order.ts'
import {
  clause,
  type DraftClause,
  holds,
  ignoringTypes,
  joined,
  RANKS,
  type Rule,
  type Term,
  type Topic,
} from './rule.ts'
import type { Survey } from './survey.ts'

const MOST_STACKS = 4
const MOST_WAYS_DOWN = 3
/** With fewer, one block builds on another by chance. */
const LEAST_IMPORTS = 3
const MOST_UNPLACED = 4
/** A layer of more blocks is written as all that the others leave. */
const MOST_LISTED = 12
/** Nobody would read a longer list of paths. */
const LONGEST_SET = 240
/** The shares of all pairs of files that an inner order must settle, and that one with breaches must add. */
const LEAST_ORDERED = 0.1
const LEAST_GAINED = 0.03

interface Order {
  readonly stacks: readonly Stack[]
  readonly ignoresTypes: boolean
  /** The share of all pairs of files that it orders, less a discount for each proviso. */
  readonly strength: number
}

export function proposeLayers(
  context: Context,
  blocks: readonly Block[],
  topic: Topic,
  rank: number,
): Rule[] {
  const { survey, layout, judge } = context
  const isTop = blocks === layout.top.blocks
  const options = ordersOf(survey, blocks, isTop).flatMap((order) => {
    const terms = termsOf(context, order.stacks, isTop)
    const layers = order.stacks.flatMap((stack) => stack.layers)
    if (layers.flatMap(terms).some(({ set }) => set.length > LONGEST_SET)) return []
    const clauses = order.stacks.map((stack) => clauseOf(stack, terms))
    return {
      ...order,
      terms,
      layers,
      clauses: order.ignoresTypes ? clauses.map(ignoringTypes) : clauses,
    }
  })
  const chosen = judge
    .choose(
      topic,
      rank,
      options.map(({ clauses }) => clauses),
    )
    .map((rule) => ({ rule, ...options.find(({ clauses }) => clauses === rule.clauses)! }))

  const held = chosen.find(({ rule }) => holds(rule))
  const nearly = chosen.find(
    ({ rule, strength }) => !holds(rule) && strength - (held?.strength ?? 0) >= LEAST_GAINED,
  )
  const others = nearly ? [nearly.rule] : proposePairs(context, blocks, isTop ? 2 : 1)
  others.unshift(...proposeWaysDown(context, blocks, topic, rank))
  if (!held) return others

  const belongs = isTop && belonging(context, held.layers, held.terms)
  const clauses = belongs && judge.holds(belongs) ? [...held.clauses, belongs] : held.clauses
  return [{ ...held.rule, clauses }, ...others]
}

/**
 * The strongest first. Besides the order that all imports keep, there are those that hold but for
 * types, a few stray imports, or a small block in a cycle.
 */
function ordersOf(survey: Survey, blocks: readonly Block[], isTop: boolean): Order[] {
  const orders = [false, true].flatMap((ignoresTypes) => {
    const trafficAmong = (some: readonly Block[]): Traffic => trafficOf(survey, some, !ignoresTypes)
    const whole = trafficAmong(blocks)
    const knots = isTop ? knotsIn(whole) : []
    const untied = knots.map((knot) => trafficAmong(blocks.filter((block) => block !== knot)))
    return [whole, ...untied].flatMap((exact) =>
      [exact, withoutStrays(exact, MOST_BREACHES)].map((traffic) => {
        const stacks = stacksOf(traffic, isTop ? MOST_STACKS : 1)
        const provisos = [ignoresTypes, exact !== whole, traffic !== exact].filter(Boolean).length
        const strength = (strengthOf(stacks) / filesIn(blocks) ** 2) * 0.85 ** provisos
        return { stacks, ignoresTypes, strength }
      }),
    )
  })
  return orders
    .filter(({ strength }) => strength > (isTop ? 0 : LEAST_ORDERED))
    .sort((a, b) => b.strength - a.strength)
}

function clauseOf({ above, layers, below }: Stack, terms: (layer: Layer) => Term[]): DraftClause {
  const tiers = [above, ...layers.map((layer) => [layer]), below].filter((tier) => tier.length > 0)
  const sets = tiers.map((tier) => joined(tier.flatMap(terms), ', '))
  return clause`layers ${joined(sets, ' > ')}`
}

/** Inside a tangle, it keeps the blocks that one builds on from importing that one. */
function proposeWaysDown(
  { survey, judge }: Context,
  blocks: readonly Block[],
  { name }: Topic,
  rank: number,
): Rule[] {
  const traffic = trafficOf(survey, blocks, true)
  const tangle = tangleIn(traffic).sort(bySize)
  const isBelow = (lower: Block, upper: Block): boolean =>
    (traffic.get(upper)!.get(lower) ?? 0) >= LEAST_IMPORTS && !traffic.get(lower)!.has(upper)
  const lowerOf = (upper: Block): Block[] => tangle.filter((one) => isBelow(one, upper))
  const setOf = (some: readonly Block[]): string => unionOf(some.flatMap(({ globs }) => globs))

  const topic = {
    name: name === 'one_way' ? 'no_way_back' : `${name}_no_way_back`,
    prose: 'A folder imports nothing from these others, which build on it.',
  }
  const weightOf = (uppers: Block[]): number => filesIn(uppers) * filesIn(lowerOf(uppers[0]))
  return [...groupBy(tangle, (upper) => setOf(lowerOf(upper)))]
    .filter(([lower]) => lower !== '' && lower.length <= LONGEST_SET)
    .sort(([, a], [, b]) => weightOf(b) - weightOf(a))
    .slice(0, MOST_WAYS_DOWN)
    .flatMap(([lower, uppers]) =>
      judge.choose(topic, rank, [[clause`${lower} never imports ${setOf(uppers)}`]]),
    )
    .filter(holds)
}

/** Where no whole order almost holds, one between two blocks may. */
function proposePairs({ survey, judge }: Context, blocks: readonly Block[], most: number): Rule[] {
  const pairs = straysIn(trafficOf(survey, blocks, false), MOST_BREACHES).slice(0, most)
  return pairs.flatMap(({ from, to }) => {
    const never = clause`${termOf(from)} never imports ${termOf(to)}`
    const topic = {
      name: `${from.name}_below_${to.name}`,
      prose: `The code in ${to.name} builds on ${from.name}, and not the other way round.`,
    }
    return judge
      .choose(topic, RANKS.extra, [[never], [ignoringTypes(never)]])
      .filter((rule) => !holds(rule))
  })
}

export function termOf({ name, globs, folder, isFamily, kin, files }: Block): Term {
  if (kin) return { name: singular(name), set: `each ${unionOf(globs)}` }
  return isFamily && !byChild(folder!, files).has('')
    ? { name: singular(name), set: eachIn(folder!) }
    : { name, set: unionOf(globs) }
}

/** What lies right below a family is its shared code. Other layers of many blocks are one part too. */
function termsOf(
  context: Context,
  [{ layers }]: readonly Stack[],
  isTop: boolean,
): (layer: Layer) => Term[] {
  const shared = layers.at(-2)?.some(({ isFamily }) => isFamily) ? layers.at(-1) : undefined
  const { folder, blocks } = context.layout.top
  return (layer) => {
    if (layer.length <= (layer === shared ? 1 : 2)) return layer.map(termOf)
    let name = `${layer[0].name}_layer`
    if (layer === shared) name = 'shared'
    else if (isTop && filesIn(layer) * 2 > filesIn(blocks)) name = 'main'
    else if (isTop && layer === layers.at(-1)) name = 'base'
    if (!isTop || !folder || layer.length <= Math.max(MOST_LISTED, blocks.length / 2)) {
      return [{ name, set: unionOf(layer.flatMap(({ globs }) => globs)) }]
    }

    const own = new Set(layer.flatMap(({ globs }) => globs))
    const others = globsIn(context.survey, folder, globOf).filter((glob) => !own.has(glob))
    const set = `(${unionOf([globOf(folder)])} except ${unionOf(others)})`
    return [{ name: layer === shared ? name : 'rest', set }]
  }
}

/** One for each folder of code in `home`, and what `ofFile` gives for each file beside them. */
function globsIn(
  { shipped, aside }: Survey,
  home: string,
  ofFile: (file: string) => string,
): string[] {
  const inside = [...shipped, ...aside].filter((file) => isWithin(file, home))
  const globs = [...byChild(home, inside)].flatMap(([name, files]) =>
    name ? globOf(childOf(home, name)) : files.map(ofFile),
  )
  return [...new Set(globs)]
}

/** Keeps a new folder beside the layers from escaping them. Files beside them stay free. */
function belonging(
  { survey }: Context,
  layers: readonly Layer[],
  terms: (layer: Layer) => Term[],
): DraftClause | undefined {
  // A layer of all the rest takes in a new folder by itself.
  if (layers.flatMap(terms).some(({ set }) => set.startsWith('('))) return undefined

  const blocks = layers.flat()
  const parents = new Set(blocks.flatMap(foldersOf).filter(Boolean).map(parentOf))
  const homes = [...parents].filter((home) => home || parents.size === 1)
  const placed = new Set(blocks.flatMap(({ globs, kin }) => kin?.map(globOf) ?? globs))
  const left = homes
    .flatMap((home) => globsIn(survey, home, () => childOf(globOf(home), '*.*')))
    .filter((glob) => !placed.has(glob))
  if (homes.length === 0 || left.length > MOST_UNPLACED) return undefined

  const isHere = (layer: Layer): boolean =>
    layer.flatMap(foldersOf).some((folder) => homes.includes(parentOf(folder)))
  const whole = homes[0] === '' ? 'all' : unionOf(homes.map(globOf))
  const rest = left.length > 0 ? ` except ${unionOf(left)}` : ''
  return clause`${whole}${rest} belongs to ${joined(layers.filter(isHere).flatMap(terms), ', ')}`
}
