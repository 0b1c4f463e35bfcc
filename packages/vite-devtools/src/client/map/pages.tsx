import type { VNode } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { boxesAround, GROUPINGS } from '../../shared/map/boxes.ts'
import { RELATIONS } from '../../shared/map/code-map.ts'
import { project } from '../state/project.ts'
import { go, param, viewHref } from '../state/router.ts'
import { Choice, Empty } from '../ui/blocks.tsx'
import { isTextField } from '../ui/text-field.ts'
import { clearHref, mapHref, mapParam, type MapState, mapState, restartHref } from './address.ts'
import { Canvas } from './canvas.tsx'
import { hasFailed, isBehind, useMapData } from './data.ts'
import { Guide } from './guide.tsx'
import { Matrix } from './matrix.tsx'
import { BoxPanel, PairPanel } from './panel.tsx'

const capital = (word: string): string => word[0].toUpperCase() + word.slice(1)

export function MapPage(): VNode {
  useMapData()
  const state = mapState.value
  if (!state) return <NoMap />

  const { map, top, chosen, pair } = state
  const View = mapParam('view') === 'matrix' ? Matrix : Canvas
  const isWaiting = map.options.relation === 'calls' && !map.code
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || param('file') || isTextField(event.target)) return
    if (!chosen && !pair) return
    event.preventDefault()
    go(clearHref())
  }

  return (
    <div class="workbench map-page" tabIndex={-1} onKeyDown={onKeyDown}>
      <Toolbar state={state} />
      <div class="map">
        {isWaiting || top.children.length === 0 ? <NoMap /> : <View state={state} />}
        <Panel state={state} />
      </div>
    </div>
  )
}

export function Preview(): VNode {
  useMapData()
  const state = mapState.value
  return state?.top.children.length ? <Canvas state={state} isPreview /> : <NoMap />
}

function NoMap(): VNode {
  if (hasFailed.value) {
    return (
      <Empty icon="error" title="The code could not be read">
        <p>
          The server did not answer, or <a href={viewHref('problems')}>a setting is wrong</a>.
        </p>
      </Empty>
    )
  }
  if (mapState.value?.top.children.length !== 0) {
    return <Empty icon="map" title="Reading the code…" />
  }
  return (
    <Empty icon="map" title="No code to draw">
      <p>The project has no TypeScript, JavaScript, Python or Rust, other than tests.</p>
    </Empty>
  )
}

function Panel({ state }: { state: MapState }): VNode {
  const { chosen, pair } = state
  const ref = useRef<HTMLElement>(null)
  const subject = (pair ?? [chosen]).map((box) => box?.id).join('\0')
  const hadFocus = ref.current?.contains(document.activeElement)
  useLayoutEffect(() => {
    ref.current!.scrollTop = 0
    // The link that was followed is gone.
    if (hadFocus) ref.current!.focus()
  }, [subject])

  return (
    <aside
      ref={ref}
      class={`map-panel ${chosen || pair ? '' : 'is-guide'}`}
      aria-label="Details"
      tabIndex={-1}
    >
      {pair && <PairPanel key={subject} state={state} from={pair[0]} to={pair[1]} />}
      {!pair && chosen && <BoxPanel key={subject} state={state} box={chosen} />}
      {!pair && !chosen && <Guide state={state} />}
    </aside>
  )
}

function Toolbar({ state: { map, top } }: { state: MapState }): VNode {
  const { by, relation, withTests } = map.options
  const isMatrix = mapParam('view') === 'matrix'
  return (
    <div class="toolbar map-toolbar">
      <nav class="map-trail" aria-label="Shown">
        {[...boxesAround(top), top].map((box) => (
          <a
            key={box.id}
            href={restartHref({ in: box.id })}
            aria-current={box === top || undefined}
          >
            {box.name || project.value!.name}
          </a>
        ))}
      </nav>
      <span
        class="dim"
        role="status"
        title="Breaches, calls and effects are from before the last edit."
      >
        {isBehind.value && 'Checking…'}
      </span>
      <Choice
        label="View"
        options={[
          { text: 'Boxes', href: mapHref({ view: undefined }), isChosen: !isMatrix },
          { text: 'Matrix', href: mapHref({ view: 'matrix' }), isChosen: isMatrix },
        ]}
      />
      <Choice
        label="Edges"
        options={RELATIONS.map((one) => ({
          text: capital(one),
          href: mapHref({ edges: one === 'imports' ? undefined : one }),
          isChosen: one === relation,
        }))}
      />
      {map.data.parts.length > 0 && (
        <Choice
          label="Boxes"
          options={GROUPINGS.map((one) => ({
            text: capital(one),
            href: restartHref({ by: one }),
            isChosen: one === by,
          }))}
        />
      )}
      {map.data.tests.length > 0 && (
        <Choice
          label="Tests"
          options={[
            {
              text: withTests ? 'With tests' : 'Show tests',
              href: mapHref({ tests: withTests ? undefined : 1 }),
              isChosen: withTests,
            },
          ]}
        />
      )}
    </div>
  )
}
