import type { FileFacts, SourceSymbol } from '../facts.ts'
import type { SymbolLink, SymbolRef } from '../links.ts'
import { UNRESOLVED } from './common-links.ts'

/**
 * Answers a call on an unknown receiver with every method of that name, or `unresolved` if there
 * is none. All sites of a name share one link, which keeps memory linear.
 */
export function indexCandidatesByName(
  files: readonly FileFacts[],
  isCandidate: (symbol: SourceSymbol) => boolean = ({ kind }) => kind === 'method',
): (name: string) => SymbolLink {
  let links: Map<string, SymbolLink> | undefined
  return (name) => (links ??= collect(files, isCandidate)).get(name) ?? UNRESOLVED
}

function collect(
  files: readonly FileFacts[],
  isCandidate: (symbol: SourceSymbol) => boolean,
): Map<string, SymbolLink> {
  const links = new Map<string, SymbolLink & { targets: SymbolRef[] }>()
  for (const { file, symbols } of files) {
    for (let index = 0; index < symbols.length; index++) {
      if (!isCandidate(symbols[index])) continue
      const { name } = symbols[index]
      // {anchor}`rules.name_alone_never_resolves`
      const link = links.get(name)
      if (link) link.targets.push({ file, index })
      else links.set(name, { status: 'ambiguous', targets: [{ file, index }], byName: true })
    }
  }
  return links
}
