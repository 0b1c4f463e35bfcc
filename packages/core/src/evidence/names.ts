import { nearestName } from '../diagnostics/index.ts'

const PART = /^[\p{L}\p{M}\p{N}_-]+$/u

export function isRuleName(text: string): boolean {
  return text.split('.').every((part) => PART.test(part))
}

/** What the full names of a file's rules start with. `path` is relative to the design folder. */
export function prefixOf(path: string): string {
  // Some file systems spell an accent as a character of its own.
  const stem = path.normalize().replace(/\.\w+$/, '')
  const parts = stem.replaceAll('-', '_').split('/')
  if (parts.at(-1) === 'README') parts.pop()
  return parts.map((part) => `${part}.`).join('')
}

/** The usual slip is a local name where the full one belongs. */
export function nearestRule(name: string, names: readonly string[]): string | undefined {
  return names.find((full) => full.endsWith(`.${name}`)) ?? nearestName(name, names)
}
