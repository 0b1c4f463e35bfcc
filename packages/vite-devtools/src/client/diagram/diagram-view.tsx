import type { Unit } from '@unplugin-sage/core/model'
import type { TargetedPointerEvent, VNode } from 'preact'
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import { type Diagram, EDGE_WORDS } from '../../shared/diagram/diagram.ts'
import { unitHref } from '../state/router.ts'
import { IconButton } from '../ui/icon.tsx'
import { useSize } from '../ui/use-size.ts'
import { Drawing } from './drawing.tsx'
import { layOut, shapeOf } from './layout.ts'

/** Below this, labels are hard to read, so a diagram scrolls instead. */
const SMALLEST_UNASKED = 0.72
const ZOOM_STEP = 1.25
const TALLEST_IN_PAGE = 520

interface Props {
  diagram: Diagram
  /** Take all the height that the parent gives. */
  fills?: boolean
  hrefOf?: (unit: Unit) => string
}

export function DiagramView({ diagram, fills, hrefOf = unitHref }: Props): VNode {
  const viewport = useRef<HTMLDivElement>(null)
  const room = useSize(viewport)
  const layout = useMemo(() => layOut(diagram), [shapeOf(diagram)])
  const [zoom, setZoom] = useState<number>()

  const tallest = fills ? room.height : TALLEST_IN_PAGE
  const fitting = Math.min(1, (room.width - 2) / layout.width, (tallest - 2) / layout.height)
  const natural = Math.max(SMALLEST_UNASKED, fitting)
  const scale = zoom ?? natural
  const zoomBy = (factor: number): void =>
    setZoom(Math.min(2.5, Math.max(fitting / 2, scale * factor)))

  // The point of the drawing that stays in the middle as it is scaled.
  const centre = useRef({ x: 0, y: 0 })
  useLayoutEffect(() => {
    const focus = layout.boxes[diagram.nodes.findIndex(({ role }) => role === 'focus')]
    const box = focus ?? layout.boxes.reduce((a, b) => (b.x < a.x ? b : a))
    centre.current = { x: box.x + box.width / 2, y: box.y + box.height / 2 }
    setZoom(undefined)
  }, [diagram.title, fills && diagram.nodes.length])
  useLayoutEffect(() => {
    const { x, y } = centre.current
    viewport.current!.scrollTo(x * scale - room.width / 2, y * scale - room.height / 2)
  }, [scale, room.width, room.height, diagram.title, fills && diagram.nodes.length])

  function noteCentre({ scrollLeft, scrollTop }: HTMLElement): void {
    centre.current = {
      x: (scrollLeft + room.width / 2) / scale,
      y: (scrollTop + room.height / 2) / scale,
    }
  }

  function zoomByWheel(event: WheelEvent): void {
    if (!event.ctrlKey && !event.metaKey) return
    event.preventDefault()
    zoomBy(Math.exp(-event.deltaY / 300))
  }

  const height = Math.min(TALLEST_IN_PAGE, Math.ceil(layout.height * natural) + 12)
  return (
    <figure class={`diagram ${fills ? 'fills' : ''}`} aria-label={diagram.title}>
      <div
        class="viewport"
        ref={viewport}
        style={fills ? undefined : { height: `${height}px` }}
        onScroll={({ currentTarget }) => noteCentre(currentTarget)}
        onWheel={zoomByWheel}
        onPointerDown={startDrag}
        onPointerMove={drag}
      >
        <svg
          viewBox={`0 0 ${layout.width} ${layout.height}`}
          width={layout.width * scale}
          height={layout.height * scale}
        >
          <Drawing key={diagram.title} diagram={diagram} layout={layout} hrefOf={hrefOf} />
        </svg>
      </div>
      <figcaption>
        <Legend diagram={diagram} />
        <IconButton icon="minus" label="Zoom out" onClick={() => zoomBy(1 / ZOOM_STEP)} />
        <IconButton icon="plus" label="Zoom in" onClick={() => zoomBy(ZOOM_STEP)} />
        <IconButton icon="fit" label="Fit the whole diagram" onClick={() => setZoom(fitting)} />
      </figcaption>
    </figure>
  )
}

function startDrag({
  target,
  currentTarget,
  pointerId,
  pointerType,
}: TargetedPointerEvent<HTMLElement>): void {
  const isOnLink = (target as Element).closest('a') !== null
  if (pointerType === 'mouse' && !isOnLink) currentTarget.setPointerCapture(pointerId)
}

function drag(event: TargetedPointerEvent<HTMLElement>): void {
  const { currentTarget, pointerId, pointerType, movementX, movementY } = event
  if (pointerType === 'mouse' && currentTarget.hasPointerCapture(pointerId)) {
    currentTarget.scrollBy(-movementX, -movementY)
  }
}

function Legend({ diagram: { edges, nodes, isCut } }: { diagram: Diagram }): VNode {
  const drawn = new Set<string>(edges.map(({ kind }) => kind))
  const entries = Object.entries(EDGE_WORDS).filter(([kind]) => drawn.has(kind))
  return (
    <span class="legend">
      {entries.map(([kind, words]) => (
        <span key={kind}>
          <svg width="28" height="12" aria-hidden="true">
            <path class={`edge edge-${kind}`} d="M0 6H26" />
          </svg>
          {words}
        </span>
      ))}
      {isCut && <span class="cut">Too large to draw whole: {nodes.length} nodes are shown</span>}
    </span>
  )
}
