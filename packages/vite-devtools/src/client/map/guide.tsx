/** The panel while nothing is chosen: a way to any box, what needs a look, and how to read it all. */
import { listNames, plural } from '@unplugin-sage/core/diagnostics'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import type { Box } from '../../shared/map/boxes.ts'
import type { CodeMap } from '../../shared/map/code-map.ts'
import { effectsByBox } from '../../shared/map/effects.ts'
import { go } from '../state/router.ts'
import { Rows, Section } from '../ui/blocks.tsx'
import { Icon } from '../ui/icon.tsx'
import { Message } from '../ui/prose.tsx'
import { boxHref, type MapState } from './address.ts'
import { EffectIcons } from './effect-icons.tsx'
import { Breaches, Unfollowed } from './lines.tsx'
import { Note } from './shapes.tsx'
import { fullName } from './words.ts'

const KEY = [
  ['plain', 'With how many there are'],
  ['plain is-weak', 'Only of types, or lazy'],
  ['cycle', 'Closes a cycle', 'on a cycle'],
  ['broken', 'Breaks a rule', 'broken'],
  ['undecided', 'May break one', 'undecided'],
  ['excused', 'Breaks one, and is excused', 'excused'],
]

export function Guide({ state: { map, top, unknown } }: { state: MapState }): VNode {
  const marks = map.marksIn(top)
  const { overlapping } = map.boxes
  const unparsed = map.data.unparsed.map((at) => map.data.files[at])
  const notes = [
    map.data.isUnchecked && 'No part or breach is shown while the model is broken.',
    unknown && `The map has no \`${unknown}\`. It may be a test, or have been moved or removed.`,
    unparsed.length > 0 &&
      `Imports and calls are unknown in what does not parse: ${listNames(unparsed)}.`,
    map.code?.lacksCalls &&
      'Calls of stored or passed functions are missing, since following values took too many steps.',
    overlapping.length > 0 &&
      `A part that overlaps an earlier one has no box: ${listNames(overlapping)}.`,
  ]

  return (
    <>
      <Finder map={map} />
      {notes.map(
        (note) =>
          note && (
            <p key={note} class="dim">
              <Message text={note} />
            </p>
          ),
      )}
      <Section title="Arrows">
        <ul class="map-key">
          {KEY.map(([look, meaning, note]) => (
            <li key={look}>
              <svg class={`map-edge is-${look}`} width="30" height="10" aria-hidden="true">
                <path class="stroke" d="M0 5H30" stroke-width="2" />
              </svg>
              {meaning}
              {note && <Note note={note} />}
            </li>
          ))}
        </ul>
      </Section>
      <Section title="Effects" aside={<span class="dim">pale: through other code</span>}>
        <p class="map-effects">
          {effectsByBox(map)
            .get(top)
            ?.map(({ effect }) => (
              <span key={effect}>
                <EffectIcons reaches={[{ effect, how: 'own' }]} />
                {effect}
              </span>
            )) ?? <span class="dim">{map.code ? 'None was found.' : 'Following the calls…'}</span>}
        </p>
      </Section>
      <p class="dim">
        A box has its number of files. Choose a box, an arrow or an effect to see what is behind it.
        Double-click opens a box, and Shift chooses a second one.
      </p>
      <Breaches marks={marks} />
      <Unfollowed places={map.unfollowedIn(top)} />
    </>
  )
}

/** Every word must be in its path or name. Those whose own name has the last word come first. */
function findBoxes({ boxes }: CodeMap, query: string): Box[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean)
  const last = words.at(-1)
  if (!last) return []
  const rankOf = ({ name }: Box): number =>
    name.toLowerCase().includes(last) ? name.length : Number.MAX_SAFE_INTEGER
  return [...boxes.byId.values()]
    .filter((box) => words.every((word) => fullName(box).toLowerCase().includes(word)))
    .sort((a, b) => rankOf(a) - rankOf(b) || a.depth - b.depth)
}

function Finder({ map }: { map: CodeMap }): VNode {
  const [query, setQuery] = useState('')
  const found = findBoxes(map, query)
  return (
    <div>
      <label class="field">
        <Icon name="search" />
        <input
          aria-label="Find on the map"
          placeholder="Find a folder, file or function"
          spellcheck={false}
          onInput={({ currentTarget }) => setQuery(currentTarget.value)}
          onKeyDown={({ key }) => key === 'Enter' && found[0] && go(boxHref(found[0]))}
        />
      </label>
      {query.trim() && (
        <>
          <p class="dim" role="status">
            {plural(found.length, 'box', 'boxes')}
          </p>
          <Rows class="map-list" items={found} first={8}>
            {(box) => (
              <a class="map-name" href={boxHref(box)}>
                {fullName(box)}
              </a>
            )}
          </Rows>
        </>
      )}
    </div>
  )
}
