import { bothEnds } from '@unplugin-sage/core/util'

const STEPS_AT_EACH_END = 12

export function shortenPath<Step>(steps: readonly Step[]): readonly (Step | number)[] {
  return bothEnds(steps, STEPS_AT_EACH_END)
}

export function cutAt(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text
}
