import { plural } from '@unplugin-sage/core/diagnostics'
import type { TargetedPointerEvent, VNode } from 'preact'
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import { type Box, isInside } from '../../shared/map/boxes.ts'
import { effectsByBox } from '../../shared/map/effects.ts'
import { go } from '../state/router.ts'
import { IconButton } from '../ui/icon.tsx'
import { rowAfterTreeKey } from '../ui/tree-keys.ts'
import {
  boxHref,
  clearHref,
  mapHref,
  mapParam,
  type MapState,
  pairHref,
  toggleHref,
} from './address.ts'
import { arrowsOf } from './arrows.ts'
import { effectAt } from './effect-icons.tsx'
import { layOut } from './layout.ts'
import { ArrowLayer, BoxShape } from './shapes.tsx'
import { headOf, useCamera } from './use-camera.ts'
import { RESOLVED } from './words.ts'

const ZOOM_STEP = 1.25
/** A press that moves further than this, in pixels, is a drag and no click. */
const SLACK = 4

/** As a preview it is fitted whole, and leaves the wheel to the page. */
export function Canvas({
  state,
  isPreview = false,
}: {
  state: MapState
  isPreview?: boolean
}): VNode {
  const { map, top, open, chosen, pair } = state
  const drawsAll = mapParam('all') !== undefined
  const openIds = [...open].map(({ id }) => id).join('\0')
  const layout = useMemo(() => layOut(map, top, open), [map, openIds])
  const { arrows, undrawn } = useMemo(
    () => arrowsOf(state, layout, drawsAll),
    [layout, chosen, pair?.[0], pair?.[1], drawsAll],
  )
  const frame = useRef<HTMLDivElement>(null)
  const camera = useCamera(frame, state, layout, isPreview)

  const boxes = [...layout.rects.keys()]
  const [cursorId, setCursorId] = useState<string>()
  const cursor = boxes.find(({ id }) => id === (cursorId ?? chosen?.id)) ?? boxes[0]
  const boxAt = (target: EventTarget | null): Box | undefined =>
    map.boxes.byId.get((target as Element).closest<HTMLElement>('[data-box]')?.dataset.box ?? '\0')
  const focus = ({ id }: Box): void =>
    frame.current!.querySelector<HTMLElement>(`[data-box="${CSS.escape(id)}"]`)?.focus()
  useLayoutEffect(() => setCursorId(undefined), [chosen?.id])

  const first = chosen ?? pair?.[0]
  const choose = (box: Box, asSecond: boolean, effect?: string): void =>
    go(asSecond && first && first !== box ? pairHref(first, box) : boxHref(box, effect))

  const drag = useRef({ isDown: false, distance: 0, x: 0, y: 0 }).current
  function onPointerMove(event: TargetedPointerEvent<HTMLElement>): void {
    if (!drag.isDown || isPreview || event.buttons === 0) return
    const [x, y] = [event.clientX - drag.x, event.clientY - drag.y]
    drag.distance = Math.max(drag.distance, Math.hypot(x, y))
    if (drag.distance <= SLACK) return
    event.currentTarget.setPointerCapture(event.pointerId)
    camera().moveBy(x, y)
    Object.assign(drag, { x: event.clientX, y: event.clientY })
  }

  function onClick(event: MouseEvent): void {
    const { target, shiftKey, detail } = event
    const element = target as HTMLElement
    const box = boxAt(target)
    if (drag.distance > SLACK || element.closest('a')) return
    if (!box || element.matches('.is-open')) return go(clearHref())

    const isToggle = element.matches('.toggle')
    if (box.children.length > 0 && detail === (isToggle ? 1 : 2)) go(toggleHref(box))
    else if (!isToggle) choose(box, shiftKey, effectAt(event, effectsByBox(map).get(box)))
  }

  function onWheel(event: WheelEvent): void {
    event.preventDefault()
    const { left, top: above } = frame.current!.getBoundingClientRect()
    const around = { x: event.clientX - left, y: event.clientY - above }
    if (event.ctrlKey || event.metaKey) camera().zoomBy(Math.exp(-event.deltaY / 300), around)
    else camera().moveBy(-event.deltaX, -event.deltaY)
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, shiftKey, ctrlKey, metaKey, altKey } = event
    const box = boxAt(event.target)
    if (!box || ctrlKey || metaKey || altKey) return
    const rows = boxes.map((one) => ({
      depth: one.depth - top.depth - 1,
      isOpen: one.children.length > 0 ? open.has(one) : undefined,
    }))
    const next = rowAfterTreeKey(key, rows, boxes.indexOf(box), () => go(toggleHref(box)))

    if (next !== undefined) focus(boxes[next])
    else if (key === 'Enter' || key === ' ') choose(box, shiftKey)
    else if (key === '+' || key === '=') camera().zoomBy(ZOOM_STEP)
    else if (key === '-') camera().zoomBy(1 / ZOOM_STEP)
    else if (key === '0') camera().fit(layout, true)
    else return
    event.preventDefault()
  }

  function onFocusIn({ target }: FocusEvent): void {
    const box = boxAt(target)
    if (!box) return
    setCursorId(box.id)
    if (!drag.isDown) camera().reveal(headOf(box, layout.rects.get(box)!))
  }

  const ends = chosen ? [chosen] : (pair ?? [])
  const near = new Set(arrows.flatMap(({ edge, isLit }) => (isLit ? [edge.from, edge.to] : [])))
  const isFaded = (box: Box): boolean =>
    ends.length > 0 && !near.has(box) && !open.has(box) && !ends.some((end) => isInside(box, end))

  return (
    <figure class="map-canvas">
      <div
        class="map-frame"
        ref={frame}
        onPointerDown={({ clientX: x, clientY: y }) =>
          Object.assign(drag, { isDown: true, distance: 0, x, y })
        }
        onPointerMove={onPointerMove}
        onPointerUp={() => (drag.isDown = false)}
        onClick={onClick}
        onWheel={isPreview ? undefined : onWheel}
        onKeyDown={onKeyDown}
        onFocusIn={onFocusIn}
      >
        <div class={`map-drawing ${ends.length > 0 ? 'has-choice' : ''}`}>
          <div role="tree" aria-label="Map">
            {boxes.map((box) => (
              <BoxShape
                key={box.id}
                state={state}
                box={box}
                rect={layout.rects.get(box)!}
                isChosen={ends.includes(box)}
                isFaded={isFaded(box)}
                isFar={
                  layout.rects.get(box)!.y - (layout.rects.get(box.parent!)?.y ?? 0) > innerHeight
                }
                hasCursor={box === cursor}
              />
            ))}
          </div>
          <ArrowLayer map={map} arrows={arrows} layout={layout} />
        </div>
      </div>
      <figcaption>
        <span class="legend">
          <span>Arrows are {RESOLVED[map.options.relation]}, and most lead down.</span>
          {undrawn > 0 && (
            <span>
              {plural(undrawn, 'more edge')}, shown when a box is chosen.
              {!drawsAll && <a href={mapHref({ all: 1 })}>Draw all</a>}
              <a href={mapHref({ view: 'matrix' })}>See the matrix</a>
            </span>
          )}
          {drawsAll && <a href={mapHref({ all: undefined })}>Draw fewer</a>}
        </span>
        {!isPreview && (
          <>
            <IconButton
              icon="minus"
              label="Zoom out"
              onClick={() => camera().zoomBy(1 / ZOOM_STEP)}
            />
            <IconButton icon="plus" label="Zoom in" onClick={() => camera().zoomBy(ZOOM_STEP)} />
            <IconButton
              icon="fit"
              label="Fit the whole map"
              onClick={() => camera().fit(layout, true)}
            />
          </>
        )}
      </figcaption>
    </figure>
  )
}
