import { plural } from '@unplugin-sage/core/diagnostics'
import { findOperation, type Model } from '@unplugin-sage/core/model'
import { clauseOf } from '@unplugin-sage/core/observe'
import type { VNode } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { followLine } from '../../shared/follow-line.ts'
import { shortenPath, cutAt } from '../../shared/shorten.ts'
import { highlightLine } from '../code/highlight.tsx'
import { Headline, Note, Path } from '../problems/problem.tsx'
import { useAbout } from '../state/lookups.ts'
import { model } from '../state/project.ts'
import { formatCount, Rows } from '../ui/blocks.tsx'
import { PlaceLink } from '../ui/place.tsx'
import { IdLink } from '../ui/unit-link.tsx'
import { culpritOf } from './culprit.ts'
import type { TreeCall, TreeFinding } from './tree.ts'

const LONGEST_CLAUSE = 160

interface Props {
  findings: readonly TreeFinding[]
  /** The model that they were found under, which may not be the one on screen. */
  checkedBy: Model
  /** Those at the selected call or step. They come first. */
  current: readonly TreeFinding[]
  selected: TreeCall | undefined
  /** Gives a function that shows a finding's call, if that is still there. */
  revealerOf: (finding: TreeFinding) => (() => void) | undefined
}

/** The pane beside the tree. A finding outlives its calls, so it is listed on its own. */
export function Findings({ findings, checkedBy, current, selected, revealerOf }: Props): VNode {
  const ref = useRef<HTMLElement>(null)
  const atSelection = new Set(current)
  const others = findings.filter((finding) => !atSelection.has(finding))
  const rank = (one: TreeFinding): number =>
    (one.isOutdated ? 2 : 0) + Number(one.severity === 'gap')
  const bySeverity = others.sort((a, b) => rank(a) - rank(b))
  useLayoutEffect(() => ref.current!.scrollTo(0, 0), [selected?.key])

  return (
    <section ref={ref} class="findings" aria-label="Findings">
      {selected && <SelectedCall call={selected} />}
      <Rows class="problems" items={[...current, ...bySeverity]} first={10}>
        {(finding) => (
          <FindingCard
            finding={finding}
            checkedBy={checkedBy}
            isCurrent={atSelection.has(finding)}
            reveal={revealerOf(finding)}
          />
        )}
      </Rows>
      {findings.length === 0 && <p class="dim">No violation and no gap.</p>}
    </section>
  )
}

function SelectedCall({ call }: { call: TreeCall }): VNode {
  const anchor = useAbout('code', findOperation(model.value, call.operation))?.anchors[0]
  return (
    <p class="selected-call">
      <IdLink id={call.operation} />
      {call.receiver !== undefined && <span class="dim">on {call.receiver}</span>}
      {anchor && <PlaceLink place={anchor.place} />}
    </p>
  )
}

interface FindingProps {
  finding: TreeFinding
  checkedBy: Model
}

interface CardProps extends FindingProps {
  isCurrent: boolean
  reveal: (() => void) | undefined
}

function FindingCard({ finding, checkedBy, isCurrent, reveal }: CardProps): VNode {
  const { severity, message, code, path, help, count = 1, line, isOutdated } = finding
  return (
    <div
      class={`problem ${isOutdated ? 'skipped' : severity}`}
      aria-current={isCurrent || undefined}
    >
      <header>
        <Headline severity={severity} message={message} />
      </header>
      {isOutdated && (
        <p class="dim">
          <span class="tag">older code</span> It has not happened since the code was last edited.
        </p>
      )}
      <dl>
        <Source finding={finding} checkedBy={checkedBy} />
        <Clause finding={finding} checkedBy={checkedBy} />
        <Path steps={shortenPath(path)} />
        <Note term="Help" text={isOutdated ? undefined : help} />
      </dl>
      <footer>
        <span class="tag">{code}</span>
        {count > 1 && <span class="dim">{formatCount(count)} times</span>}
        {line !== undefined && <span class="dim">line {line} of the trace</span>}
        {reveal && (
          <button type="button" class="text-button" onClick={reveal}>
            Show the call
          </button>
        )}
      </footer>
    </div>
  )
}

/** A run records no call sites. A written call that is itself at fault is the likely one. */
function Source({ finding, checkedBy }: FindingProps): VNode | null {
  const { caller, callee } = culpritOf(checkedBy, finding)
  const code = useAbout('code', findOperation(model.value, caller ?? ''))
  const written = (code?.calls ?? [])
    .filter(({ target, status }) => target === callee && status !== 'used')
    .flatMap(({ sites }) => sites)
  const isWritten = written.length === 1 && !finding.isOutdated
  const place = isWritten ? written[0] : code?.anchors[0]?.place
  if (!caller || !place) return null

  const where =
    written.length > 0
      ? `Its text has ${plural(written.length, 'such call')}.`
      : 'Its text shows no call at fault, so it may have come through a callback.'
  const guess = isWritten ? 'Probably this call' : 'Somewhere in this function'
  return (
    <>
      <dt>Source</dt>
      <dd class="located">
        <IdLink id={caller} /> <PlaceLink place={place} />
        {callee && !finding.isOutdated && (
          <span class="dim guess">
            {guess}: a run records no call sites. {!isWritten && where}
          </span>
        )}
      </dd>
    </>
  )
}

function Clause({ finding, checkedBy }: FindingProps): VNode | null {
  const place = clauseOf(checkedBy, finding)
  if (!place) return null
  const source = checkedBy.sources.get(place.file)!
  const now = model.value.sources.get(place.file)
  const line = now && followLine(source.text, now.text, place.line)
  const text = cutAt(source.line(place.line)!.trim(), LONGEST_CLAUSE)
  return (
    <>
      <dt>Clause</dt>
      <dd class="located">
        {finding.code === 'calls.declared' || finding.code === 'envelopes.creates' ? (
          <span>None in the caller's envelope</span>
        ) : (
          <code>{highlightLine(place.file, text)}</code>
        )}{' '}
        {line ? <PlaceLink place={{ ...place, line }} /> : <span class="dim">since removed</span>}
      </dd>
    </>
  )
}
