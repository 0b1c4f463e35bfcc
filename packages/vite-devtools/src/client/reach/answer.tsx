import { findOperation } from '@unplugin-sage/core/model'
import type { VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import type { CodeReach } from '../../shared/functions/reach.ts'
import type { Lookups } from '../../shared/protocol.ts'
import { findReach } from '../../shared/reach.ts'
import { ProhibitionRows } from '../sections/clauses.tsx'
import { boundaryHref } from '../state/boundaries.ts'
import { connection } from '../state/connection.ts'
import { failure, useLookup } from '../state/lookups.ts'
import { model } from '../state/project.ts'
import { Caveat, Rows, Section, Status, type Tone } from '../ui/blocks.tsx'
import { Icon, type IconName } from '../ui/icon.tsx'
import { Message } from '../ui/prose.tsx'
import { BlindSpots, ModelOnly } from './caveats.tsx'
import { Chain, PermittedPath } from './paths.tsx'
import { verdictOn } from './verdict.ts'

const ICONS: Record<Tone, IconName> = {
  passed: 'passed',
  failed: 'forbidden',
  warning: 'warning',
  gap: 'gap',
  skipped: 'skipped',
}

interface Props {
  ends: Record<'from' | 'to', string>
  /** `null` if the code is out of reach. */
  code: CodeReach | null
}

export function Answer({ ends, code }: Props): VNode {
  const from = findOperation(model.value, code?.from[0]?.unit ?? ends.from)
  const to = findOperation(model.value, code?.to[0]?.unit ?? ends.to)
  const reach = useMemo(() => from && to && findReach(model.value, from, to), [from, to])
  const { path, forbiddenBy = [], wouldBreak = [] } = reach ?? {}

  const searched = code && code.from.length > 0 && code.to.length > 0 ? code : undefined
  const hasBoundaries = model.value.boundaries.size > 0
  const breaches = useLookup('newCall', hasBoundaries && searched ? ends : undefined)
  const isForbidden = forbiddenBy.length + wouldBreak.length > 0
  const boundary = breaches?.some(({ isCertain }) => isCertain) ? 'a boundary' : undefined
  const isUnjudged = hasBoundaries && (!breaches || breaches.length > 0)

  const start = reach?.dispatch ? from : path?.[0].clause.declaredBy
  const { tone, title, text } = verdictOn({
    model: reach && {
      calls: path?.length,
      isExact: start === from && (path?.at(-1)?.callee ?? to) === to,
    },
    code: searched && {
      chain: searched.chain,
      hasBlindSpots: searched.open.total + searched.unparsed.total > 0,
    },
    guard: isForbidden ? 'a prohibition' : boundary,
    isUnjudged,
  })
  if (!reach && !searched) {
    return (
      <article class="page">
        <Caveat>
          One of the two has no code, and the other is no operation, so nothing compares them.
        </Caveat>
      </article>
    )
  }

  return (
    <article class="page">
      <div class="lead-in">
        <p class={`verdict ${tone}`} role="status">
          <Icon name={ICONS[tone]} />
          <strong>{title}</strong>
          <span>{text}</span>
        </p>
        {searched && !searched.chain && <BlindSpots code={searched} />}
        {!searched && !path && <ModelOnly why={whyUnsearched(code)} />}
        {hasBoundaries && searched && !searched.chain && breaches === null && (
          <Caveat>
            {connection.value === 'exported'
              ? 'Only the live explorer can tell whether a new call would break a boundary.'
              : 'The boundaries are not being checked, so a new call may break one.'}
          </Caveat>
        )}
      </div>
      {searched?.chain && (
        <Section title="In the code">
          <Chain chain={searched.chain} isCurrent={searched.isCurrent} />
        </Section>
      )}
      {reach && path && (
        <Section title="In the model">
          <PermittedPath from={from!} reach={reach} />
        </Section>
      )}
      {forbiddenBy.length > 0 && (
        <Section title="Forbidden by" count={forbiddenBy.length}>
          <ProhibitionRows clauses={forbiddenBy} />
        </Section>
      )}
      {wouldBreak.length > 0 && (
        <Section
          title={`Such a call would ${forbiddenBy.length > 0 ? 'also ' : ''}break`}
          count={wouldBreak.length}
        >
          <ProhibitionRows clauses={wouldBreak} />
        </Section>
      )}
      {breaches && breaches.length > 0 && <Breaches breaches={breaches} />}
    </article>
  )
}

function whyUnsearched(code: CodeReach | null): string {
  if (code) return 'One of the two has no annotated code, so the code was not searched.'
  return failure.value ? 'The code could not be searched.' : 'This page does not have the code.'
}

function Breaches({ breaches }: { breaches: Lookups['newCall']['answer'] }): VNode {
  return (
    <Section title="A direct call, by the boundaries" count={breaches.length}>
      <Rows class="rows breaches" items={breaches}>
        {({ boundary, isCertain, message }) => (
          <>
            <Status tone={isCertain ? 'failed' : 'gap'}>
              {isCertain ? 'would break' : 'may break'}
            </Status>
            {boundary && (
              <a class="boundary-name" href={boundaryHref(boundary)}>
                {boundary}
              </a>
            )}
            <span class="dim">
              <Message text={message} />
            </span>
          </>
        )}
      </Rows>
    </Section>
  )
}
