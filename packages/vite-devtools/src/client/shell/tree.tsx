import type { VNode } from 'preact'
import { go } from '../state/router.ts'
import { Clipped } from '../ui/clipped.tsx'
import { Icon } from '../ui/icon.tsx'
import { rowAfterTreeKey } from '../ui/tree-keys.ts'
import { KindMark } from '../ui/unit-link.tsx'
import { VirtualList } from '../ui/virtual-list.tsx'
import { currentHref, cursor, type Row, rows, setOpen } from './tree-state.ts'

export function Tree(): VNode {
  const at = rows.value.findIndex(({ href }) => href === cursor.value)
  const active = Math.max(0, at)

  function onKeyDown(event: KeyboardEvent): void {
    if (event.altKey || event.metaKey || rows.value.length === 0) return
    const next = actOnKey(event.key, active)
    if (next === undefined) return
    event.preventDefault()
    cursor.value = rows.value[next].href
  }

  return (
    <VirtualList
      role="tree"
      aria-label="Model"
      aria-activedescendant={`row-${active}`}
      tabIndex={0}
      items={rows.value}
      rowHeight={26}
      active={at}
      revealOn={cursor.value}
      onKeyDown={onKeyDown}
    >
      {(row, position) => (
        <TreeRow key={row.href} row={row} at={position} isActive={position === active} />
      )}
    </VirtualList>
  )
}

/** Gives the row that the cursor is on afterwards, or `undefined` for a key that does nothing. */
function actOnKey(key: string, at: number): number | undefined {
  const { href } = rows.value[at]
  if (key !== 'Enter' && key !== ' ') {
    return rowAfterTreeKey(key, rows.value, at, (isOpen) => setOpen([href], isOpen))
  }
  go(href)
  return at
}

function TreeRow({ row, at, isActive }: { row: Row; at: number; isActive: boolean }): VNode {
  const { unit, href, depth, isOpen } = row

  function toggle(event: MouseEvent): void {
    if (isOpen === undefined) return
    event.preventDefault()
    setOpen([href], !isOpen)
  }

  return (
    <a
      id={`row-${at}`}
      class={`tree-row ${isActive ? 'active' : ''}`}
      style={{ '--depth': depth }}
      role="treeitem"
      aria-level={depth + 1}
      aria-expanded={isOpen}
      aria-selected={href === currentHref.value}
      aria-label={unit.name}
      href={href}
      title={unit.id}
      tabIndex={-1}
    >
      <span class="twisty" onClick={toggle}>
        {isOpen !== undefined && <Icon name="right" />}
      </span>
      <KindMark kind={unit.kind} />
      <Clipped text={unit.name} />
    </a>
  )
}
