import type { HTMLAttributes, VNode } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import { useSize } from './use-size.ts'

const SPARE_ROWS = 4

interface Props<Item> extends Omit<HTMLAttributes<HTMLDivElement>, 'children'> {
  items: readonly Item[]
  rowHeight: number
  /** The position of the row to bring into view, each time that `revealOn` changes. */
  active: number
  revealOn: unknown
  children: (item: Item, at: number) => VNode
}

/** Renders only the rows in view. */
export function VirtualList<Item>(props: Props<Item>): VNode {
  const { items, rowHeight, active, revealOn, children, ...attributes } = props
  const ref = useRef<HTMLDivElement>(null)
  const { height } = useSize(ref)
  const [scrolled, setScrolled] = useState(0)

  useLayoutEffect(() => {
    const list = ref.current!
    if (active < 0 || height === 0) return
    const top = active * rowHeight
    list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + rowHeight - height))
    setScrolled(list.scrollTop)
  }, [revealOn, height > 0])

  const top = Math.min(scrolled, items.length * rowHeight - height)
  const start = Math.max(0, Math.floor(top / rowHeight) - SPARE_ROWS)
  const end = start + Math.ceil(height / rowHeight) + 2 * SPARE_ROWS
  const style = {
    height: `${items.length * rowHeight}px`,
    paddingTop: `${start * rowHeight}px`,
    '--row': `${rowHeight}px`,
  }
  return (
    <div
      {...attributes}
      ref={ref}
      class="virtual-list"
      onScroll={({ currentTarget }) => setScrolled(currentTarget.scrollTop)}
    >
      <div style={style} role="presentation">
        {items.slice(start, end).map((item, at) => children(item, start + at))}
      </div>
    </div>
  )
}

const PAGE = 10

/** Where a key moves the active row of a list, if it does. */
export function rowAfterKey(key: string, active: number, count: number): number | undefined {
  const step = new Map([
    ['ArrowDown', 1],
    ['ArrowUp', -1],
    ['PageDown', PAGE],
    ['PageUp', -PAGE],
  ]).get(key)
  return step && Math.max(0, Math.min(count - 1, active + step))
}
