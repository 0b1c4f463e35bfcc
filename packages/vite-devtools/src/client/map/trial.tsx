/** A clause to copy, with what it would break today. */
import { plural } from '@unplugin-sage/core/diagnostics'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import type { Offer } from '../../shared/map/clauses.ts'
import { connection } from '../state/connection.ts'
import { failure, useLookup } from '../state/lookups.ts'
import { Rows, Status } from '../ui/blocks.tsx'
import { PlaceLink } from '../ui/place.tsx'
import { Message } from '../ui/prose.tsx'
import { LineList } from './lines.tsx'

const COPIED_MS = 1500

export function OfferedClause({ offer }: { offer: Offer }): VNode {
  const { clause, purpose } = offer
  return (
    <div class="map-offer" role="group" aria-label={purpose}>
      <header>
        <h3>{purpose}</h3>
        <CopyButton text={clause} />
      </header>
      <code class="clause">{clause}</code>
      {connection.value === 'exported' ? <Estimate offer={offer} /> : <Trial clause={clause} />}
    </div>
  )
}

export function OwnClause({ example }: { example: string }): VNode | null {
  const [clause, setClause] = useState('')
  if (connection.value === 'exported') return null
  return (
    <div class="map-offer" role="group" aria-label="Your own">
      <header>
        <h3>Try your own</h3>
        {clause && <CopyButton text={clause} />}
      </header>
      <label class="field">
        <input
          aria-label="A clause to try"
          placeholder={example}
          spellcheck={false}
          onChange={({ currentTarget }) => setClause(currentTarget.value.trim())}
        />
      </label>
      {clause && <Trial clause={clause} />}
    </div>
  )
}

function CopyButton({ text }: { text: string }): VNode {
  const [outcome, setOutcome] = useState<string>()
  async function copy(button: HTMLElement): Promise<void> {
    try {
      await navigator.clipboard.writeText(text)
      setOutcome('Copied')
    } catch {
      // A page that is served over a network has no clipboard, but its user has.
      const shown = button.closest('.map-offer')!.querySelector('.clause, input')!
      if (shown instanceof HTMLInputElement) shown.select()
      else getSelection()!.selectAllChildren(shown)
      setOutcome('Selected: copy it')
    }
    setTimeout(() => setOutcome(undefined), COPIED_MS)
  }
  return (
    <button
      type="button"
      class="button"
      aria-live="polite"
      onClick={({ currentTarget }) => void copy(currentTarget)}
    >
      {outcome ?? 'Copy'}
    </button>
  )
}

/** The server holds the code to the clause, as `sage check` would. */
function Trial({ clause }: { clause: string }): VNode {
  const report = useLookup('trial', { clause })
  if (!report) {
    return <p class="dim">{report === null || failure.value ? 'Not checked.' : 'Checking…'}</p>
  }
  const { faults, breaches, gaps, problems } = report
  if (faults.length > 0) {
    return (
      <p class="outcome">
        <Status tone="failed">invalid</Status> <Message text={faults[0]} />
      </p>
    )
  }
  if (breaches + gaps === 0) return <Holds />

  return (
    <details class="outcome">
      <summary>
        {breaches > 0 && <Status tone="failed">breaks at {plural(breaches, 'place')} today</Status>}{' '}
        {gaps > 0 && <Status tone="gap">{plural(gaps, 'gap')}</Status>}
      </summary>
      <Rows class="map-list" items={problems} first={5}>
        {({ message, frame, path }) => (
          <>
            <p>
              <Message text={message} />
            </p>
            {path.length > 0 && <p class="dim">{path.join(' → ')}</p>}
            {frame && <PlaceLink place={frame} whole />}
          </>
        )}
      </Rows>
      {problems.length < breaches + gaps && (
        <p class="dim">These are the first {problems.length}.</p>
      )}
    </details>
  )
}

const Holds = (): VNode => (
  <p class="outcome">
    <Status tone="passed">holds today</Status>
  </p>
)

/** An exported page has no checker. It knows the lines of the map, but not the gaps. */
function Estimate({ offer }: { offer: Offer }): VNode {
  const lines = offer.breaking?.()
  if (!lines) {
    return (
      <p class="outcome dim">
        <code>sage serve</code> shows what this one would break.
      </p>
    )
  }
  if (lines.length === 0) {
    return (
      <p class="outcome">
        <Status tone="passed">no line on the map breaks it</Status>
      </p>
    )
  }
  return (
    <details class="outcome">
      <summary>
        <Status tone="failed">breaks at {plural(lines.length, 'place')} today</Status>
      </summary>
      <LineList lines={lines} />
    </details>
  )
}
