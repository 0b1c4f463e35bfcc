/** Keeps the eye's place while the layout changes under it. */
import type { RefObject } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import type { Box } from '../../shared/map/boxes.ts'
import { useSize } from '../ui/use-size.ts'
import type { MapState } from './address.ts'
import { Camera } from './camera.ts'
import { BOX_HEIGHT, type Layout, middleOf, type Point, type Rect } from './layout.ts'
import { widthOf } from './plan.ts'

/** How much of a box that opens is brought into view. */
const GLIMPSE = 5 * BOX_HEIGHT

interface Shown {
  readonly subject: string
  readonly layout: Layout
  readonly open: ReadonlySet<string>
  readonly hasCode: boolean
}

const tipOf = (rect: Rect): Point => ({ x: middleOf(rect), y: rect.y })

/** The part of a box that has its name. */
export function headOf(box: Box, rect: Rect, height = BOX_HEIGHT): Rect {
  return { x: middleOf(rect) - widthOf(box) / 2, y: rect.y, width: widthOf(box), height }
}

export function useCamera(
  frame: RefObject<HTMLElement | null>,
  state: MapState,
  layout: Layout,
  fitsWhole: boolean,
): () => Camera {
  const own = useRef<Camera | undefined>(undefined)
  const camera = (): Camera => (own.current ??= new Camera(frame.current!))
  const size = useSize(frame)
  const { map, top, open, pair } = state
  const subject = [top.id, map.options.by, map.options.relation, map.options.withTests].join()
  const last = useRef<Shown | undefined>(undefined)

  useLayoutEffect(() => {
    const before = last.current
    const hasCode = map.code !== undefined
    last.current = { subject, layout, hasCode, open: new Set([...open].map(({ id }) => id)) }
    const isStillLoading = !before?.hasCode && hasCode && !camera().isMoved
    if (before?.subject !== subject || fitsWhole || isStillLoading) {
      return camera().fit(layout, fitsWhole)
    }

    const earlier = new Map([...before.layout.rects].map(([{ id }, rect]) => [id, rect]))
    const kept = [...layout.rects.keys()].filter(({ id }) => earlier.has(id))
    const toggled = kept.find((box) => open.has(box) !== before.open.has(box.id))
    const { centre } = camera()
    const distanceOf = ({ id }: Box): number => {
      const { x, y } = tipOf(earlier.get(id)!)
      return Math.hypot(x - centre.x, y - centre.y)
    }
    const anchor = toggled ?? kept.sort((a, b) => distanceOf(a) - distanceOf(b)).at(0)
    if (!anchor) return camera().fit(layout, false)

    const rect = layout.rects.get(anchor)!
    camera().follow(tipOf(earlier.get(anchor.id)!), tipOf(rect))
    if (!toggled) return
    camera().isMoved = true
    camera().reveal(headOf(anchor, rect, Math.min(rect.height, GLIMPSE)))
  }, [layout])

  const chosen = state.chosen ?? pair?.[0]
  useLayoutEffect(() => {
    if (!camera().isMoved) camera().fit(layout, fitsWhole)
  }, [size.width, size.height])
  useLayoutEffect(() => {
    const rect = chosen && layout.rects.get(chosen)
    if (rect) camera().reveal(headOf(chosen, rect))
  }, [chosen?.id, size.width, size.height])

  return camera
}
