import type { Origin, SymbolLink } from '../links.ts'

/**
 * Gives a link its origin, unless it has targets that more than a name speaks for. Equal results
 * are one object, since a long list of candidates is searched once for each link.
 */
export function createOriginLinks(): (link: SymbolLink, origin?: Origin) => SymbolLink {
  const known = new WeakMap<SymbolLink, Map<string, SymbolLink>>()

  return (link, origin) => {
    if (!origin || (link.targets.length > 0 && !link.byName)) return link
    let links = known.get(link)
    if (!links) known.set(link, (links = new Map()))

    const { kind, path, madeBy } = origin
    const key = `${kind} ${path.join(' ')}${madeBy ? `/${madeBy.index}/${madeBy.file}` : ''}`
    let found = links.get(key)
    if (!found) links.set(key, (found = { ...link, origin }))
    return found
  }
}
