import type { Counted } from '@unplugin-sage/core/query'
import type { ComponentChildren, VNode } from 'preact'
import type { Certain, CodeSymbol, ImpactOnCode } from '../../shared/code.ts'
import { useAbout } from '../state/lookups.ts'
import { Section } from '../ui/blocks.tsx'
import { FileLink, PlaceLink } from '../ui/place.tsx'
import type { SectionProps } from './props.ts'
import { UnparsedCaveat } from './unparsed.tsx'
import {
  Ambiguous,
  CountedRows,
  describeCounts,
  SymbolHeading,
  SymbolName,
} from './usage-parts.tsx'

export function Impact({ unit }: SectionProps): VNode | null {
  const usages = useAbout('usage', unit)
  const unparsed = useAbout('code', unit)?.unparsed
  if (!usages?.length) return null
  return (
    <Section title="Impact of a change">
      <UnparsedCaveat files={unparsed}>so a change may touch more.</UnparsedCaveat>
      {usages.map((usage, at) => (
        <div key={at} class="usage">
          <SymbolHeading usage={usage} of={usages} />
          {usage.impact ? (
            <Touched impact={usage.impact} />
          ) : (
            <p class="dim">For a project of this size, only the live explorer works it out.</p>
          )}
        </div>
      ))}
    </Section>
  )
}

function Touched({ impact }: { impact: ImpactOnCode }): VNode {
  const { callers, implementations, typeUses, files, tests } = impact
  return (
    <dl class="impact">
      <Group term="Callers" list={callers} ifNone="None is known.">
        {(caller) => (
          <TouchedSymbol symbol={caller}>
            <span class="dim">{caller.depth === 1 ? 'direct' : `${caller.depth} calls away`}</span>
          </TouchedSymbol>
        )}
      </Group>
      <Group term="Implementations" list={implementations}>
        {(one) => <TouchedSymbol symbol={one} />}
      </Group>
      <Group term="Uses of the type" list={typeUses}>
        {(use) => <TouchedSymbol symbol={use} />}
      </Group>
      <Group term="Files" list={files}>
        {touchedFile}
      </Group>
      <Group term="Tests" list={tests} ifNone="No test is known to reach it.">
        {touchedFile}
      </Group>
    </dl>
  )
}

interface GroupProps<Item> {
  term: string
  list: Counted<Item>
  /** Without it, an empty group is left out. */
  ifNone?: string
  children: (item: Item) => ComponentChildren
}

function Group<Item>({ term, list, ifNone, children }: GroupProps<Item>): VNode | null {
  if (list.total === 0 && !ifNone) return null
  return (
    <div>
      <dt>
        {term}
        {list.total > 0 && <span class="dim">{describeCounts(list)}</span>}
      </dt>
      <dd>
        {list.total === 0 && <span class="dim">{ifNone}</span>}
        <CountedRows class="plain" list={list}>
          {children}
        </CountedRows>
      </dd>
    </div>
  )
}

interface SymbolProps {
  symbol: CodeSymbol & Certain
  children?: ComponentChildren
}

function TouchedSymbol({ symbol, children }: SymbolProps): VNode {
  return (
    <>
      <SymbolName symbol={symbol} />
      {children}
      <Ambiguous item={symbol} />
      <PlaceLink place={symbol} />
    </>
  )
}

function touchedFile(touched: Certain & { file: string }): VNode {
  return (
    <>
      <FileLink file={touched.file} />
      <Ambiguous item={touched} />
    </>
  )
}
