import { Fragment, type ComponentChildren, type VNode } from 'preact'
import type { Unparsed } from '../../shared/code.ts'
import { Caveat, formatCount } from '../ui/blocks.tsx'
import { PlaceLink } from '../ui/place.tsx'

interface Props {
  files: Unparsed | undefined
  isCurrent?: boolean
  /** What follows from it, as the end of a sentence. */
  children: ComponentChildren
}

export function UnparsedCaveat({ files, isCurrent, children }: Props): VNode | null {
  if (!files?.total) return null
  const { places, total } = files
  return (
    <Caveat>
      {places.map((place, at) => (
        <Fragment key={at}>
          {at > 0 && ', '}
          <PlaceLink place={place} whole isCurrent={isCurrent} />
        </Fragment>
      ))}
      {total > places.length && ` and ${formatCount(total - places.length)} more`}{' '}
      {total === 1 ? 'does' : 'do'} not parse, {children}
    </Caveat>
  )
}
