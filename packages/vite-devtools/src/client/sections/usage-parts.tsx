/** What the sections on real callers and on impact have in common. */
import type { Counted, Counts } from '@unplugin-sage/core/query'
import type { ComponentChildren, VNode } from 'preact'
import type { Certain, CodeSymbol, Usage } from '../../shared/code.ts'
import { formatCount, Rows, Status } from '../ui/blocks.tsx'
import { PlaceLink } from '../ui/place.tsx'
import { IdLink } from '../ui/unit-link.tsx'

/** The two counts stay apart: an ambiguous call may well go elsewhere. */
export function describeCounts({ resolved, viaAmbiguous }: Counts): string {
  const certain = `${formatCount(resolved)} resolved`
  return viaAmbiguous > 0 ? `${certain} · ${formatCount(viaAmbiguous)} ambiguous` : certain
}

export function SymbolName({ symbol: { name, unit } }: { symbol: CodeSymbol }): VNode {
  return unit ? <IdLink id={unit} /> : <code class="unanchored">{name}</code>
}

export function Ambiguous({ item }: { item: Certain }): VNode | null {
  if (item.status === 'resolved') return null
  return (
    <Status tone="gap" title="It depends on a call or a name that may mean something else.">
      ambiguous
    </Status>
  )
}

/** Tells apart the symbols of a unit that has several. */
export function SymbolHeading({ usage, of }: { usage: Usage; of: readonly Usage[] }): VNode | null {
  if (of.length === 1) return null
  return (
    <h3>
      <code>{usage.symbol.name}</code> <PlaceLink place={usage.symbol} whole />
    </h3>
  )
}

interface CountedRowsProps<Item> {
  list: Counted<Item>
  class?: string
  children: (item: Item) => ComponentChildren
}

export function CountedRows<Item>({ list, children, ...rest }: CountedRowsProps<Item>): VNode {
  const unlisted = list.total - list.items.length
  return (
    <>
      {list.items.length > 0 && (
        <Rows items={list.items} first={8} {...rest}>
          {children}
        </Rows>
      )}
      {unlisted > 0 && (
        <p class="dim">
          <code>sage query</code> lists {formatCount(unlisted)} more.
        </p>
      )}
    </>
  )
}
