import type { Signal } from '@preact/signals'
import { findOperation } from '@unplugin-sage/core/model'
import type { VNode } from 'preact'
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks'
import { qualifierOf, shortNameOf } from '../../shared/units.ts'
import { rowAfterTreeKey } from '../ui/tree-keys.ts'
import { model } from '../state/project.ts'
import { go, unitHref } from '../state/router.ts'
import { Clipped } from '../ui/clipped.tsx'
import { Icon } from '../ui/icon.tsx'
import { KindMark } from '../ui/unit-link.tsx'
import { VirtualList } from '../ui/virtual-list.tsx'
import { reveals } from './panes.tsx'
import type { CallTree, Row, TreeCall } from './tree.ts'

/** Deeper calls say their depth instead. */
const MOST_INDENTS = 16

export type Phase = 'ahead' | 'running' | 'ended'

interface Props<Item extends TreeCall> {
  tree: CallTree<Item>
  /** The keys of the folded calls. They outlive a visit to another page. */
  closed: Signal<ReadonlySet<string>>
  /** With none, the view keeps to the latest call. */
  selected: Item | undefined
  onSelect: (call: Item) => void
  phaseOf: (call: Item) => Phase
}

export function TreeView<Item extends TreeCall>(props: Props<Item>): VNode {
  const { tree, selected, onSelect, phaseOf } = props
  const closed = props.closed.value
  const setClosed = (keys: ReadonlySet<string>): void => void (props.closed.value = keys)
  const rows = useMemo(() => tree.rows(closed), [tree, closed])
  const deepest = useMemo(() => rows.reduce((most, { depth }) => Math.max(most, depth), 1), [rows])
  const at = rows.findIndex(({ call }) => call === selected)

  function setOpen({ key }: Item, isOpen: boolean): void {
    const others = [...closed].filter((one) => one !== key)
    setClosed(new Set(isOpen ? others : [...others, key]))
  }

  // What is selected anew, or asked for again, comes into sight.
  const request = `${selected?.key} ${reveals.value}`
  const answered = useRef(request)
  useLayoutEffect(() => {
    const isNew = answered.current !== request
    answered.current = request
    if (!selected || at >= 0 || !isNew) return
    const around = tree.ancestorsOf(selected)
    setClosed(new Set([...closed].filter((key) => !around.has(key))))
  }, [request])

  function onKeyDown(event: KeyboardEvent): void {
    if (event.altKey || event.metaKey || rows.length === 0) return
    const from = at < 0 ? rows.length - 1 : at
    const { call } = rows[from]
    const operation = event.key === 'Enter' && findOperation(model.value, call.operation)
    if (operation) return go(unitHref(operation))

    const next = rowAfterTreeKey(event.key, rows, from, (isOpen) => setOpen(call, isOpen))
    if (next === undefined) return
    event.preventDefault()
    if (next !== at) onSelect(rows[next].call)
  }

  return (
    <VirtualList
      role="tree"
      aria-label="Observed calls"
      aria-activedescendant={at >= 0 ? `call-${at}` : undefined}
      tabIndex={0}
      style={{ '--deepest': Math.min(deepest, MOST_INDENTS) }}
      items={rows}
      rowHeight={24}
      active={selected ? at : rows.length - 1}
      revealOn={selected ? `${request} ${at >= 0}` : rows.at(-1)?.call.key}
      onKeyDown={onKeyDown}
    >
      {(row, position) => (
        <CallRow
          key={row.call.key}
          row={row}
          at={position}
          phase={phaseOf(row.call)}
          isSelected={position === at}
          onSelect={() => onSelect(row.call)}
          onToggle={() => row.isOpen !== undefined && setOpen(row.call, !row.isOpen)}
        />
      )}
    </VirtualList>
  )
}

interface RowProps {
  row: Row
  at: number
  phase: Phase
  isSelected: boolean
  onSelect: () => void
  onToggle: () => void
}

function CallRow({ row, at, phase, isSelected, onSelect, onToggle }: RowProps): VNode {
  const { call, depth, isOpen, severity } = row
  const operation = findOperation(model.value, call.operation)
  const notes = notesOn(row, phase)
  return (
    <div
      id={`call-${at}`}
      class={`tree-row call-row ${phase} ${severity ?? ''} ${isSelected ? 'active' : ''}`}
      style={{ '--depth': Math.min(depth, MOST_INDENTS) }}
      role="treeitem"
      aria-level={depth + 1}
      aria-expanded={isOpen}
      aria-selected={isSelected}
      title={[call.operation, ...notes].join(' · ')}
      onClick={onSelect}
    >
      <span class="twisty" onClick={onToggle}>
        {isOpen !== undefined && <Icon name="right" />}
      </span>
      {operation && <KindMark kind={operation.kind} />}
      <Clipped
        text={
          operation ? qualifierOf(model.value, operation) + shortNameOf(operation) : call.operation
        }
      />
      {severity && (
        <span class="mark">
          <Icon name={severity} />
          {severity === 'error' ? 'violation' : 'gap'}
          {call.findings.length === 0 && ' inside'}
        </span>
      )}
      {notes.map((note) => (
        <span key={note} class="tag">
          {note}
        </span>
      ))}
      <span class="receiver">{call.receiver}</span>
    </div>
  )
}

function notesOn({ call, depth }: Row, phase: Phase): string[] {
  const isTop = depth === 0
  return [
    phase === 'running' && 'running',
    call.cached && 'cached',
    call.revalidation && 'revalidation',
    call.unknownCaller && 'caller unknown',
    isTop && call.parentKey !== undefined && 'caller not kept',
    isTop && call.environment !== 'client' && call.environment,
    depth > MOST_INDENTS && `depth ${depth + 1}`,
  ].filter((note) => typeof note === 'string')
}
