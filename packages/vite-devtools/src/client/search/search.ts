import {
  isClass,
  isModule,
  isOperation,
  type Model,
  type Unit,
  unitsOf,
} from '@unplugin-sage/core/model'
import { cached } from '@unplugin-sage/core/util'
import { proseOf } from '../../shared/units.ts'
import { wordsOf } from '../../shared/words.ts'

/** A boundary or a part. */
interface Rule {
  readonly kind: 'boundary' | 'part'
  readonly name: string
  readonly id: string
  /** Its prose, and its clauses or its set. */
  readonly text: string
}

export type Findable = Unit | Rule

export const isUnit = (one: Findable): one is Unit => one.kind !== 'boundary' && one.kind !== 'part'

export const rulesIn = cached(({ boundaries, parts }: Model): Rule[] =>
  [...boundaries.values(), ...parts.values()].map(({ name, source, node }) => {
    const written = (node.kind === 'part' ? [node.set] : node.clauses).map((one) =>
      source.slice(one),
    )
    const text = [node.prose?.text, ...written].filter(Boolean).join(' · ')
    return { kind: node.kind, name, id: name, text }
  }),
)

/** All in lower case. */
interface Entry {
  readonly unit: Findable
  readonly name: string
  readonly id: string
  readonly text: string
}

/** A unit's prose, and the names and prose of its parts that have no page of their own. */
export function searchableTextOf(unit: Findable): string {
  if (!isUnit(unit)) return unit.text
  if (isModule(unit) || isOperation(unit)) return proseOf(unit)
  const parts = isClass(unit)
    ? unit.fields.map(({ name }) => name)
    : [...unit.fields, ...unit.variants.flatMap((variant) => [variant, ...variant.fields])].map(
        ({ name, prose }) => `${name} ${prose}`,
      )
  return [proseOf(unit), ...parts].filter(Boolean).join(' · ')
}

export const entriesOf = cached((model: Model): Entry[] =>
  [...rulesIn(model), ...unitsOf(model)].map((unit) => ({
    unit,
    name: unit.name.toLowerCase(),
    id: unit.id.toLowerCase(),
    text: searchableTextOf(unit).toLowerCase(),
  })),
)

const RANKS = 5

/** All that has every word. Names come before ids, and ids before prose. */
export function search<Found extends Findable>(
  model: Model,
  query: string,
  accepts: (one: Findable) => one is Found,
): Found[] {
  const words = wordsOf(query)
  const ranked = Array.from({ length: RANKS }, (): Found[] => [])
  const ending = `::${words.join('::')}`
  for (const entry of entriesOf(model)) {
    if (accepts(entry.unit)) ranked[rankOf(entry, words, ending)]?.push(entry.unit)
  }
  // Several times faster than `flat`, and this runs on each keystroke.
  return ranked.reduce((all, next) => all.concat(next))
}

function rankOf({ name, id, text }: Entry, words: readonly string[], ending: string): number {
  if (!words.every((word) => id.includes(word))) {
    return words.every((word) => id.includes(word) || text.includes(word)) ? 4 : RANKS
  }
  const last = words.at(-1) ?? ''
  if (id === last || id.endsWith(ending)) return 0
  if (name.startsWith(last)) return 1
  return name.includes(last) ? 2 : 3
}
