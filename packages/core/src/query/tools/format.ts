/** The pieces that the tools' text is made of. Each gives lines. */
import { plural } from '../../diagnostics/index.ts'
import type { Certainty } from '../../graph/index.ts'
import { groupBy } from '../../util/index.ts'
import {
  type Counted,
  type Counts,
  MOST_CANDIDATES,
  type SiteInfo,
  type SymbolInfo,
  type UseInfo,
} from '../describe.ts'
import { cap, type Capped } from '../lists.ts'

export function placeOf({ file, line }: { file: string; line: number }): string {
  return `${file}:${line}`
}

export function symbolLine(symbol: SymbolInfo): string {
  return `${symbol.name} (${symbol.kind}) ${placeOf(symbol)}`
}

export function oneLine(text: string): string {
  return text.trim().replace(/\s+/g, ' ')
}

export function indent(lines: readonly string[]): string[] {
  return lines.map((line) => line && `  ${line}`)
}

/** Blocks with a blank line between them. */
export function paragraphs(blocks: readonly (readonly string[])[]): string[] {
  return blocks.flatMap((block) => (block.length > 0 ? ['', ...block] : [])).slice(1)
}

export function splitCounts({ resolved, viaAmbiguous }: Counts): string {
  return resolved + viaAmbiguous === 0
    ? 'none'
    : `${resolved} resolved, ${viaAmbiguous} via ambiguous`
}

export function doubt({ status }: { status: Certainty }): string {
  return status === 'resolved' ? '' : ' [ambiguous]'
}

export function leftOut({ total, items }: Capped<unknown>): string[] {
  return total > items.length ? [`… and ${total - items.length} more`] : []
}

export function listed<Item>(list: Capped<Item>, lineOf: (item: Item) => string): string[] {
  return [...list.items.map(lineOf), ...leftOut(list)]
}

export function idList(ids: readonly string[]): string {
  return listed(cap(ids, MOST_CANDIDATES, String), String).join(', ')
}

/** A label with its two counts, over its entries. */
export function section<Item>(
  label: string,
  list: Counted<Item>,
  linesOf: (items: Item[]) => string[],
): string[] {
  return [`${label}: ${splitCounts(list)}`, ...indent([...linesOf(list.items), ...leftOut(list)])]
}

/** Sites under their files. A plain call needs no tag. */
export function useLines(uses: readonly UseInfo[]): string[] {
  return [...groupBy(uses, ({ file }) => file)].flatMap(([file, inFile]) => [
    file,
    ...indent(inFile.map((use) => `${use.line} ${holderOf(use)}${tagsOf(use)}: ${use.code}`)),
  ])
}

export function unresolvedLines(noun: string, sites: Capped<SiteInfo>): string[] {
  if (sites.total === 0) return []
  return [
    `${plural(sites.total, `unresolved ${noun}`)} of this name may mean it too:`,
    ...indent(listed(sites, (site) => `${placeOf(site)}: ${site.code}`)),
  ]
}

function holderOf({ from, tag }: UseInfo): string {
  return tag === 'import' ? 'import' : `in ${from.name}`
}

function tagsOf({ tag, status, through, candidates }: UseInfo): string {
  const tags: string[] = tag === 'call' || tag === 'import' ? [] : [tag]
  if (status === 'ambiguous') {
    const reason = through ? `through ${through}` : 'unproven'
    tags.push(candidates ? `ambiguous: ${reason}, ${plural(candidates, 'candidate')}` : 'ambiguous')
  }
  return tags.length > 0 ? ` [${tags.join('; ')}]` : ''
}
