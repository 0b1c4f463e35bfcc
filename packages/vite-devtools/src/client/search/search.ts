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

/** All in lower case. */
interface Entry {
  readonly unit: Unit
  readonly name: string
  readonly id: string
  readonly text: string
}

/** A unit's prose, and the names and prose of its parts that have no page of their own. */
export function searchableTextOf(unit: Unit): string {
  if (isModule(unit) || isOperation(unit)) return proseOf(unit)
  const parts = isClass(unit)
    ? unit.fields.map(({ name }) => name)
    : [...unit.fields, ...unit.variants.flatMap((variant) => [variant, ...variant.fields])].map(
        ({ name, prose }) => `${name} ${prose}`,
      )
  return [proseOf(unit), ...parts].filter(Boolean).join(' · ')
}

export const entriesOf = cached((model: Model): Entry[] =>
  Array.from(unitsOf(model), (unit) => ({
    unit,
    name: unit.name.toLowerCase(),
    id: unit.id.toLowerCase(),
    text: searchableTextOf(unit).toLowerCase(),
  })),
)

/** `Cart.total()` means the same as `Cart::total`. */
export function wordsOf(query: string): string[] {
  return query
    .toLowerCase()
    .replace(/[()$]/g, '')
    .split(/\s+|(?<=\w)\.(?=\w)/)
    .filter(Boolean)
}

const RANKS = 5

/** The units that have every word. Names come before ids, and ids before prose. */
export function search(model: Model, query: string, accepts: (unit: Unit) => boolean): Unit[] {
  const words = wordsOf(query)
  const ranked = Array.from({ length: RANKS }, (): Unit[] => [])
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
