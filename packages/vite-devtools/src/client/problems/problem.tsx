import { plural, SourceText } from '@unplugin-sage/core/diagnostics'
import type { VNode } from 'preact'
import type { Frame, FrameLine, Problem } from '../../shared/protocol.ts'
import { highlight, indentOf } from '../code/highlight.tsx'
import { Rows } from '../ui/blocks.tsx'
import { Icon } from '../ui/icon.tsx'
import { EditorButton, PlaceLink } from '../ui/place.tsx'
import { Message } from '../ui/prose.tsx'
import { IdLink } from '../ui/unit-link.tsx'

export function ProblemList({
  problems,
  first = 20,
}: {
  problems: readonly Problem[]
  first?: number
}): VNode {
  return (
    <Rows class="problems" items={problems} first={first}>
      {(problem) => <ProblemCard problem={problem} />}
    </Rows>
  )
}

function ProblemCard({ problem }: { problem: Problem }): VNode {
  const { severity, code, message, frame, path, related, reason, help } = problem
  return (
    <div class={`problem ${severity}`}>
      <header>
        <Headline severity={severity} message={message} />
        <span class="tag">{code}</span>
      </header>
      {frame && (
        <div class="frame">
          <div class="frame-place">
            <PlaceLink place={frame} whole isCurrent />
            <EditorButton place={frame} />
          </div>
          <Lines frame={frame} />
        </div>
      )}
      <dl>
        <Path steps={path} />
        {related.length > 0 && (
          <>
            <dt>{path.length > 0 ? 'Steps' : 'See'}</dt>
            <dd class="related">
              {related.map((step, at) =>
                typeof step === 'number' ? (
                  <Skipped key={at} count={step} />
                ) : (
                  <Related key={at} step={step} />
                ),
              )}
            </dd>
          </>
        )}
        <Note term="Rule" text={reason} />
        <Note term="Help" text={help} />
      </dl>
    </div>
  )
}

export function Headline({ severity, message }: Pick<Problem, 'severity' | 'message'>): VNode {
  return (
    <>
      <Icon name={severity} />
      <h3>
        <span class="unseen">{severity}: </span>
        <Message text={message} />
      </h3>
    </>
  )
}

export function Path({ steps }: { steps: Problem['path'] }): VNode | null {
  if (steps.length === 0) return null
  return (
    <>
      <dt>Path</dt>
      <dd>
        <ol class="chain" aria-label="Path">
          {steps.map((step, at) => (
            <li key={at}>
              {typeof step === 'number' ? <Skipped count={step} /> : <IdLink id={step} />}
            </li>
          ))}
        </ol>
      </dd>
    </>
  )
}

export function Note({ term, text }: { term: string; text: string | undefined }): VNode | null {
  if (!text) return null
  return (
    <>
      <dt>{term}</dt>
      <dd>
        <Message text={text} />
      </dd>
    </>
  )
}

function Skipped({ count }: { count: number }): VNode {
  return <span class="dim">… {plural(count, 'step')} …</span>
}

function Related({ step }: { step: Frame & { message: string } }): VNode {
  return (
    <div class="frame">
      <div class="frame-place">
        <span>
          <Message text={step.message} />
        </span>
        <PlaceLink place={step} isCurrent />
      </div>
      <Lines frame={step} />
    </div>
  )
}

function Lines({ frame: { file, lines } }: { frame: Frame }): VNode {
  const margin = Math.min(
    ...lines.map(({ text, mark }) => Math.min(indentOf(text), mark?.start ?? Infinity)),
  )
  return (
    <>
      {lines.map((line) => (
        <div key={line.number} class="numbered" data-line={line.number}>
          <MarkedLine file={file} line={line} margin={margin} />
        </div>
      ))}
    </>
  )
}

interface LineProps {
  file: string
  line: FrameLine
  /** The indentation that every line of the frame has. */
  margin: number
}

function MarkedLine({ file, line: { text, mark }, margin }: LineProps): VNode {
  const source = new SourceText(file, text)
  const { start, end } = mark ?? { start: margin, end: margin }
  return (
    <span class="code-line">
      {highlight(source, { start: margin, end: start })}
      {mark && <mark>{end > start ? highlight(source, mark) : ' '}</mark>}
      {highlight(source, { start: end, end: text.length })}
    </span>
  )
}
