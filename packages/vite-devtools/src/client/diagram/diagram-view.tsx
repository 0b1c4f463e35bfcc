import type { Unit } from '@unplugin-sage/core/model'
import type { TargetedPointerEvent, VNode } from 'preact'
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import type { Diagram, Drawn } from '../../shared/diagram/diagram.ts'
import { unitHref } from '../state/router.ts'
import { IconButton } from '../ui/icon.tsx'
import { type Size, useSize } from '../ui/use-size.ts'
import { Drawing } from './drawing.tsx'
import { type Flow, type Layout, layOut, shapeOf } from './layout.ts'
import { Legend } from './legend.tsx'

/** Below this, labels are hard to read, so a diagram scrolls instead. */
const SMALLEST_UNASKED = 0.72
const LARGEST = 2.5
const ZOOM_STEP = 1.25
const TALLEST_IN_PAGE = 820
const SCROLLBAR = 12

interface Props<Item extends Drawn> {
  diagram: Diagram<Item>
  /** Take all the height that the parent gives. */
  fills?: boolean
  /** By default, a unit leads to its page. */
  hrefOf?: (unit: Item) => string
}

export function DiagramView<Item extends Drawn>(props: Props<Item>): VNode {
  const { diagram, fills, hrefOf = (unit) => unitHref(unit as Unit) } = props
  const viewport = useRef<HTMLDivElement>(null)
  const size = useSize(viewport)
  const room = { width: size.width, height: fills ? size.height : TALLEST_IN_PAGE }
  const layout = useLayout(diagram, room)
  const [zoom, setZoom] = useState<number>()

  const fitting = fit(layout, room)
  const natural = Math.max(SMALLEST_UNASKED, fitting)
  const scale = zoom ?? natural
  const zoomBy = (factor: number): void =>
    setZoom(Math.min(LARGEST, Math.max(fitting / 2, scale * factor)))

  // The point of the drawing that stays in the middle as it is scaled.
  const centre = useRef({ x: 0, y: 0 })
  const subject = [diagram.title, layout.width, layout.height]
  useLayoutEffect(() => {
    centre.current = startOf(diagram, layout)
    setZoom(undefined)
  }, subject)
  useLayoutEffect(() => {
    const { x, y } = centre.current
    viewport.current!.scrollTo(x * scale - size.width / 2, y * scale - size.height / 2)
  }, [...subject, scale, size.width, size.height])

  function noteCentre({ scrollLeft, scrollTop }: HTMLElement): void {
    centre.current = {
      x: (scrollLeft + size.width / 2) / scale,
      y: (scrollTop + size.height / 2) / scale,
    }
  }

  function zoomByWheel(event: WheelEvent): void {
    if (!event.ctrlKey && !event.metaKey) return
    event.preventDefault()
    zoomBy(Math.exp(-event.deltaY / 300))
  }

  const height = Math.min(TALLEST_IN_PAGE, Math.ceil(layout.height * natural) + SCROLLBAR)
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

/** The scale at which all of it is in view. */
function fit(drawing: Size, room: Size): number {
  return Math.max(
    0.01,
    Math.min(1, (room.width - 2) / drawing.width, (room.height - 2) / drawing.height),
  )
}

/** Left to right, unless that would be hard to read and top to bottom fits better. */
function useLayout(diagram: Diagram<Drawn>, room: Size): Layout {
  const known = useMemo((): Partial<Record<Flow, Layout>> => ({}), [shapeOf(diagram)])
  const flowing = (flow: Flow): Layout => (known[flow] ??= layOut(diagram, flow))

  const right = flowing('right')
  if (room.width === 0 || right.width * SMALLEST_UNASKED <= room.width) return right
  return fit(flowing('down'), room) > fit(right, room) ? flowing('down') : right
}

/** The focus, or the busiest node of a diagram that is cut, or else the first node of the flow. */
function startOf(diagram: Diagram<Drawn>, layout: Layout): { x: number; y: number } {
  const { nodes, edges, isCut } = diagram
  const { boxes, width, height } = layout
  const axis = width > height ? 'x' : 'y'
  const degrees = nodes.map(
    (_, at) => edges.filter(({ from, to }) => from === at || to === at).length,
  )
  const busiest = isCut ? boxes[degrees.indexOf(Math.max(...degrees))] : undefined
  const focus = boxes[nodes.findIndex(({ role }) => role === 'focus')] ?? busiest
  const box = focus ?? boxes.reduce((first, next) => (next[axis] < first[axis] ? next : first))
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 }
}

function startDrag(event: TargetedPointerEvent<HTMLElement>): void {
  const isOnLink = (event.target as Element).closest('a') !== null
  if (event.pointerType === 'mouse' && !isOnLink) {
    event.currentTarget.setPointerCapture(event.pointerId)
  }
}

function drag(event: TargetedPointerEvent<HTMLElement>): void {
  const { currentTarget, pointerId, pointerType, movementX, movementY } = event
  if (pointerType === 'mouse' && currentTarget.hasPointerCapture(pointerId)) {
    currentTarget.scrollBy(-movementX, -movementY)
  }
}
