/** The effects that each box reaches, and how. */
import type { Effect } from '@unplugin-sage/core/model'
import { cached } from '@unplugin-sage/core/util'
import type { Box } from './boxes.ts'
import type { CodeMap } from './code-map.ts'
import { type HopRow, type MapCode, PASSING } from './data.ts'

export interface Reach {
  readonly effect: Effect
  /** `own` code has it, it is reached `through` other code, or a call of several targets `may`. */
  readonly how: 'own' | 'through' | 'may'
  /** The start of the shortest chain. */
  readonly hop: HopRow
}

export const effectsByBox = cached(({ code, symbolBoxes }: CodeMap) => {
  const found = new Map<Box, Reach[]>()
  for (const [effect, hops] of code?.effects ?? []) {
    for (const hop of hops) {
      const [from, to, , role] = hop
      if (role === PASSING) continue
      const ifCertain = typeof to === 'string' ? 'own' : 'through'
      const reach: Reach = { effect, how: role === 1 ? ifCertain : 'may', hop }
      for (let box = symbolBoxes[from]; box; box = box.parent) {
        if (!found.has(box)) found.set(box, [])
        if (found.get(box)!.at(-1)?.effect === effect) break
        found.get(box)!.push(reach)
      }
    }
  }
  return found
})

export interface ChainStep {
  readonly file: string
  readonly line: number
  /** The top level of a file, and all in a withheld one, go by its path. */
  readonly from: string
  readonly to: string
}

/** The steps that are written in the code. */
export function chainOf(code: MapCode, { effect, hop }: Reach): ChainStep[] {
  const [, hops] = code.effects.find(([one]) => one === effect)!
  const nameOf = (symbol: number): string => {
    const [file, , , name] = code.symbols[symbol]
    return name || code.files[file]
  }

  const steps: ChainStep[] = []
  for (let row: HopRow | undefined = hop; row; row = hops[row[4] ?? -1]) {
    const [from, to, line] = row
    if (line === 0) continue
    const file = code.files[code.symbols[from][0]]
    steps.push({ file, line, from: nameOf(from), to: typeof to === 'string' ? to : nameOf(to) })
  }
  return steps
}
