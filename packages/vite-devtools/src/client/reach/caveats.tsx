import { plural } from '@unplugin-sage/core/diagnostics'
import { Fragment, type VNode } from 'preact'
import type { CodeReach } from '../../shared/functions/reach.ts'
import { UnparsedCaveat } from '../sections/unparsed.tsx'
import { project } from '../state/project.ts'
import { viewHref } from '../state/router.ts'
import { Caveat } from '../ui/blocks.tsx'
import { PlaceLink } from '../ui/place.tsx'

/** What a search of the code could not see. */
export function BlindSpots({ code: { open, unparsed, isCurrent } }: { code: CodeReach }): VNode {
  return (
    <>
      {open.total > 0 && (
        <Caveat>
          The target of {plural(open.total, 'call')}{' '}
          {open.places.length > 0 ? 'on the way' : 'in the project'} is unknown, as with a callback
          {open.places.map((place, at) => (
            <Fragment key={at}>
              {at === 0 ? ': ' : ', '}
              <PlaceLink place={place} isCurrent={isCurrent} />
            </Fragment>
          ))}
          {open.places.length > 0 && open.total > open.places.length ? ' and more.' : '.'}
        </Caveat>
      )}
      <UnparsedCaveat files={unparsed} isCurrent={isCurrent}>
        so calls may be missing here.
      </UnparsedCaveat>
    </>
  )
}

/** For an answer that is the model's alone: the code is not known to keep the model everywhere. */
export function ModelOnly({ why }: { why: string }): VNode {
  const { coverage, results, excused } = project.value!
  const undecided = coverage?.undecidedCalls ?? 0
  const faults = [
    results.calls === 'failed' && 'undeclared calls',
    undecided > 0 && plural(undecided, 'undecided call'),
    excused.total > 0 && plural(excused.total, 'excused fault'),
  ].filter(Boolean)
  return (
    <Caveat>
      That is what the model permits. {why}{' '}
      {faults.length > 0 && (
        <>
          The code has <a href={viewHref('problems')}>{faults.join(', ')}</a>, which may lead there.
        </>
      )}
    </Caveat>
  )
}
