/** What the project's code uses from outside: packages, standard modules and globals. */
import type { CallSite, IndexedFile, Origin, ReadSite } from '../source/index.ts'
import { cached, groupBy } from '../util/index.ts'
import { type Definition, definitionIn } from './definitions.ts'

export interface ExternalUse {
  /** The symbol that holds the site. */
  readonly from: Definition
  readonly site: CallSite | ReadSite
  readonly origin: Origin
}

/** The calls and reads whose origin is known, by the symbol that holds them. */
export const indexExternalUses = cached(({ facts, links }: IndexedFile) => {
  const uses: ExternalUse[] = []
  function add(site: CallSite | ReadSite, origin: Origin | null | undefined): void {
    if (origin) uses.push({ from: definitionIn(facts, site.from), site, origin })
  }

  facts.calls.forEach((site, at) => add(site, links.calls[at]?.origin))
  facts.reads?.forEach((site, at) => add(site, links.reads?.[at]))
  return groupBy(uses, ({ from }) => from)
})

/** The members of packages' objects that are handed on, and may be methods. */
export const indexPossibleUses = cached(({ facts, links }: IndexedFile) => {
  const uses = facts.calls.flatMap((site, at): ExternalUse | [] => {
    const origin = links.calls[at]?.perhaps
    return origin ? { from: definitionIn(facts, site.from), site, origin } : []
  })
  return groupBy(uses, ({ from }) => from)
})

/** Such as `localStorage.setItem` or `axios.create.get`. */
export function nameOfOrigin({ path }: Origin, language: string): string {
  return path.join(language === 'rust' ? '::' : '.')
}
