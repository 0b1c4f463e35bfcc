import type { Code } from './catalogue/index.ts'
import type { Fault } from './diagnostic.ts'

export function fault(code: Code, message: string, help?: string): Fault {
  return help === undefined ? { code, message } : { code, message, help }
}

/** `toLocaleString` would load ICU's data, which takes longer than checking a small project. */
export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(?:\d{3})+$)/g, ',')
}

export function plural(count: number, noun: string, several = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : several}`
}

/** "a, b or c" */
export function joinWords(words: readonly string[], conjunction: 'and' | 'or'): string {
  if (words.length < 2) return words.join('')
  return `${words.slice(0, -1).join(', ')} ${conjunction} ${words.at(-1)}`
}

export const MOST_NAMES_LISTED = 5

/** "`a`, `b` and 3 more", where `total` counts the names that were left out too. */
export function listNames(names: readonly string[], total = names.length): string {
  const shown = names.slice(0, MOST_NAMES_LISTED).map((name) => `\`${name}\``)
  return joinWords(total > shown.length ? [...shown, `${total - shown.length} more`] : shown, 'and')
}

export function didYouMean(suggestion: string | undefined, otherwise: string): string {
  return suggestion === undefined ? otherwise : `did you mean \`${suggestion}\`?`
}
