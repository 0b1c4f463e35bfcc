import {
  type CallSteps,
  type External,
  isExternal,
  isItem,
  type Step,
} from '@unplugin-sage/core/check'
import type { Definition } from '@unplugin-sage/core/graph'
import { type Effect, EFFECTS, effectsOf } from '@unplugin-sage/core/model'
import { addTo, breadthFirst } from '@unplugin-sage/core/util'
import type { HopRow, MapCode } from '../../shared/map/data.ts'
import type { FileFilter } from '../host.ts'

/** A step, with what takes it: a definition, or the candidates that many calls share. */
interface Hop {
  readonly from: Step['to']
  readonly step: Step
}

/** One search backwards from each effect. A receiver known only by a method's name is left out. */
export function findEffects(
  definitions: readonly Definition[],
  numbers: ReadonlyMap<unknown, number>,
  steps: CallSteps,
  isShown: FileFilter,
): MapCode['effects'] {
  const into = new Map<Step['to'], Hop[]>()
  const uses = new Map<Effect, Hop[]>()
  const effectsAt = effectFinder()

  function add(from: Step['to']): void {
    for (const step of steps.from(from)) {
      const { to, doubt } = step
      if (doubt === 'name') continue
      if (isItem(to) && isExternal(to)) {
        for (const effect of effectsAt(to)) addTo(uses, effect, { from, step })
        continue
      }
      const isNewList = !isItem(to) && !into.has(to)
      addTo(into, to, { from, step })
      if (isNewList) add(to)
    }
  }
  definitions.forEach(add)

  function hopsTo(effect: Effect): HopRow[] {
    const taken = new Map<Step['to'], Hop>()
    const isNew = (hop: Hop): boolean => !taken.has(hop.from) && taken.set(hop.from, hop).size > 0
    const before = ({ from }: Hop): Hop[] => into.get(from) ?? []
    const sure = (hops: Hop[]): Hop[] => hops.filter(({ step }) => !step.doubt)

    function rowsOf(visits: Iterable<{ node: Hop }>, isCertain: 0 | 1): HopRow[] {
      const rows: HopRow[] = []
      for (const { node } of visits) {
        const { from, step } = node
        if (!isItem(from)) continue
        const to = isItem(step.to) ? step.to : taken.get(step.to)!.step.to
        const name = isShown((from as Definition).file) ? (to as External).name : ''
        const line = step.links.at(0)?.site.line ?? 0
        rows.push([numbers.get(from)!, numbers.get(to) ?? name, line, isCertain])
      }
      return rows
    }

    const direct = uses.get(effect)!
    const certain = rowsOf(
      breadthFirst(sure(direct), (hop) => sure(before(hop)), isNew),
      1,
    )
    const others = [...direct, ...[...taken.values()].flatMap(before)]
    return [...certain, ...rowsOf(breadthFirst(others, before, isNew), 0)]
  }
  return EFFECTS.filter((effect) => uses.has(effect)).map((effect) => [effect, hopsTo(effect)])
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
