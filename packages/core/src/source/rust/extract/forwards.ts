/** The names that a file offers to other files: its own, and those of `pub use`. */
import type { Reader } from './reader.ts'

export function settleForwards({ facts, detail }: Reader): void {
  const { items, uses } = detail.outline
  const own = new Set(items.filter(({ scope }) => scope === 0).map(({ name }) => name))
  facts.ownNames = [...own]

  for (const [site, entry] of detail.imports.entries()) {
    if (!('use' in entry)) continue
    const { alias: name, names, scope, visibility } = uses[entry.use]
    // Rules see a file as a whole, so an inline module's name must not hide the file's own.
    if (!visibility || (scope !== 0 && own.has(name))) continue
    ;(facts.forwards ??= []).push({ name, site, imported: name === '*' ? name : names.at(-1)! })
  }
}
