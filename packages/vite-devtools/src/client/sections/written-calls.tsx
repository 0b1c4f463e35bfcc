import { isOperation } from '@unplugin-sage/core/model'
import type { VNode } from 'preact'
import type { CallSite, CallUse } from '../../shared/code.ts'
import { useAbout } from '../state/lookups.ts'
import { Rows, Section, Status, type Tone } from '../ui/blocks.tsx'
import { PlaceLink } from '../ui/place.tsx'
import { IdLink } from '../ui/unit-link.tsx'
import type { SectionProps } from './props.ts'
import { UnparsedCaveat } from './unparsed.tsx'

/** In the order in which they are listed. */
const STATUSES: Record<CallUse['status'], [Tone, string]> = {
  undeclared: ['failed', 'The code does this, and no clause permits it.'],
  undecided: ['gap', 'The text does not tell whether this stays inside the envelope.'],
  used: ['passed', 'A clause permits it, and the code does it.'],
  unused: ['skipped', 'No call is known to use this clause. A callback may still do so.'],
}

export function WrittenCalls({ unit }: SectionProps): VNode | null {
  const { calls, unparsed } = useAbout('code', isOperation(unit) ? unit : undefined) ?? {}
  if (!calls?.length) return null

  const groups = Object.keys(STATUSES)
    .map((wanted) => calls.filter(({ status }) => status === wanted))
    .filter((group) => group.length > 0)
  const tally = groups.map((group) => `${group.length} ${group[0].status}`).join(' · ')
  return (
    <Section title="Calls in the code" aside={<span class="dim">{tally}</span>}>
      <UnparsedCaveat files={unparsed}>so calls may be missing here.</UnparsedCaveat>
      <Rows class="rows call-uses" items={groups.flat()}>
        {(use) => <Use use={use} />}
      </Rows>
    </Section>
  )
}

function Use({ use: { status, target, clause, sites } }: { use: CallUse }): VNode {
  const [tone, meaning] = STATUSES[status]
  return (
    <>
      <Status tone={tone} title={meaning}>
        {status}
      </Status>
      <IdLink id={target} />
      <Rows class="sites" items={sites} first={4}>
        {(site) => <Site site={site} />}
      </Rows>
      {clause && <PlaceLink place={clause} />}
    </>
  )
}

function Site({ site }: { site: CallSite }): VNode {
  return (
    <>
      at <PlaceLink place={site} />
      {site.through.length > 0 && (
        <>
          {' '}
          through <code>{site.through.join(' → ')}</code>
        </>
      )}
    </>
  )
}
