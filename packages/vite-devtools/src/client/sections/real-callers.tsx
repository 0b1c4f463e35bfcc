import { plural } from '@unplugin-sage/core/diagnostics'
import { isOperation } from '@unplugin-sage/core/model'
import type { VNode } from 'preact'
import type { CallerSite } from '../../shared/code.ts'
import { highlightLine } from '../code/highlight.tsx'
import { useAbout } from '../state/lookups.ts'
import { Section } from '../ui/blocks.tsx'
import { PlaceLink } from '../ui/place.tsx'
import type { SectionProps } from './props.ts'
import { UnparsedCaveat } from './unparsed.tsx'
import {
  Ambiguous,
  CountedRows,
  describeCounts,
  SymbolHeading,
  SymbolName,
} from './usage-parts.tsx'

export function RealCallers({ unit }: SectionProps): VNode | null {
  const all = useAbout('usage', isOperation(unit) ? unit : undefined) ?? []
  const unparsed = useAbout('code', unit)?.unparsed
  const usages = all.flatMap(({ calls, ...usage }) => (calls ? [{ ...usage, calls }] : []))
  if (usages.length === 0) return null

  const counts = usages.length === 1 && <span class="dim">{describeCounts(usages[0].calls)}</span>
  return (
    <Section title="Callers in the code" aside={counts}>
      <UnparsedCaveat files={unparsed}>so callers may be missing here.</UnparsedCaveat>
      {usages.map((usage, at) => (
        <div key={at} class="usage">
          <SymbolHeading usage={usage} of={usages} />
          {usage.calls.total === 0 && (
            <p class="dim">No call in the source is known to reach it.</p>
          )}
          <CountedRows list={usage.calls}>{(site) => <Caller site={site} />}</CountedRows>
          {usage.unresolvedCalls > 0 && (
            <p class="dim">
              {plural(usage.unresolvedCalls, 'call')} of the same name could not be followed.
            </p>
          )}
        </div>
      ))}
    </Section>
  )
}

function Caller({ site }: { site: CallerSite }): VNode {
  const { file, code, from, tag, through } = site
  return (
    <>
      <span class="caller">
        <SymbolName symbol={from} />
        <Ambiguous item={site} />
        {through && (
          <span class="dim">
            through <code>{through}</code>
          </span>
        )}
        {tag === 'reference' && <span class="tag">passed as a value</span>}
      </span>
      <code class="call-text" title={code}>
        {highlightLine(file, code)}
      </code>
      <PlaceLink place={site} />
    </>
  )
}
