import { findOperation, type Operation } from '@unplugin-sage/core/model'
import { clauseOf } from '@unplugin-sage/core/observe'
import type { VNode } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { shortenPath, cutAt } from '../../shared/shorten.ts'
import { highlightLine } from '../code/highlight.tsx'
import { Headline, Note, Path } from '../problems/problem.tsx'
import { useAbout } from '../state/lookups.ts'
import { model } from '../state/project.ts'
import { formatCount, Rows } from '../ui/blocks.tsx'
import { PlaceLink } from '../ui/place.tsx'
import { IdLink } from '../ui/unit-link.tsx'
import type { TreeCall, TreeFinding } from './tree.ts'

const LONGEST_CLAUSE = 160

interface Props {
  findings: readonly TreeFinding[]
  /** Those at the selected call or step. They come first. */
  current: readonly TreeFinding[]
  selected: TreeCall | undefined
  /** Gives a function that shows a finding's call, if that is still there. */
  revealerOf: (finding: TreeFinding) => (() => void) | undefined
}

/** The pane beside the tree. A finding outlives its calls, so it is listed on its own. */
export function Findings({ findings, current, selected, revealerOf }: Props): VNode {
  const ref = useRef<HTMLElement>(null)
  const atSelection = new Set(current)
  const others = findings.filter((finding) => !atSelection.has(finding))
  const bySeverity = ['error', 'gap'].flatMap((one) => others.filter((f) => f.severity === one))
  useLayoutEffect(() => ref.current!.scrollTo(0, 0), [selected?.key])

  return (
    <section ref={ref} class="findings" aria-label="Findings">
      {selected && <SelectedCall call={selected} />}
      <Rows class="problems" items={[...current, ...bySeverity]} first={10}>
        {(finding) => (
          <FindingCard
            finding={finding}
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

interface CardProps {
  finding: TreeFinding
  isCurrent: boolean
  reveal: (() => void) | undefined
}

function FindingCard({ finding, isCurrent, reveal }: CardProps): VNode {
  const { severity, message, code, path, help, count = 1, line } = finding
  return (
    <div class={`problem ${severity}`} aria-current={isCurrent || undefined}>
      <header>
        <Headline severity={severity} message={message} />
      </header>
      <dl>
        <Source finding={finding} />
        <Clause finding={finding} />
        <Path steps={shortenPath(path)} />
        <Note term="Help" text={help} />
      </dl>
      <footer>
        <span class="tag">{code}</span>
        {count > 1 && <span class="dim">{formatCount(count)} times</span>}
        {line !== undefined && <span class="dim">line {line} of the trace</span>}
        {reveal && !isCurrent && (
          <button type="button" class="text-button" onClick={reveal}>
            Show the call
          </button>
        )}
      </footer>
    </div>
  )
}

const ABOUT_THE_CALLER = new Set(['calls.declared', 'calls.forbidden', 'envelopes.receiver_calls'])

/** The operation whose code did it. */
function culpritOf({ code, path }: TreeFinding): Operation | undefined {
  const id = (ABOUT_THE_CALLER.has(code) ? path.at(-2) : undefined) ?? path.at(-1)
  return id === undefined ? undefined : findOperation(model.value, id)
}

/** A run records no call sites. If the text shows this call, that is it; if not, its function. */
function Source({ finding }: { finding: TreeFinding }): VNode | null {
  const culprit = culpritOf(finding)
  const code = useAbout('code', culprit)
  const written = code?.calls?.find(({ target }) => target === finding.path.at(-1))?.sites ?? []
  const place = written.length === 1 ? written[0] : code?.anchors[0]?.place
  if (!culprit || !place) return null
  return (
    <>
      <dt>Source</dt>
      <dd class="located">
        <IdLink id={culprit.id} /> <PlaceLink place={place} />
      </dd>
    </>
  )
}

function Clause({ finding }: { finding: TreeFinding }): VNode | null {
  const place = clauseOf(model.value, finding)
  if (!place) return null
  const text = model.value.sources.get(place.file)!.line(place.line)!
  return (
    <>
      <dt>Clause</dt>
      <dd class="located">
        {finding.code === 'calls.declared' || finding.code === 'envelopes.creates' ? (
          <span>None in the caller's envelope</span>
        ) : (
          <code>{highlightLine(place.file, cutAt(text.trim(), LONGEST_CLAUSE))}</code>
        )}{' '}
        <PlaceLink place={place} />
      </dd>
    </>
  )
}
