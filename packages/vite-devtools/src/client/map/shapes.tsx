import type { VNode } from 'preact'
import { useEffect, useMemo, useState } from 'preact/hooks'
import type { Box } from '../../shared/map/boxes.ts'
import type { CodeMap } from '../../shared/map/code-map.ts'
import { effectsByBox } from '../../shared/map/effects.ts'
import { go } from '../state/router.ts'
import { type MapState, pairHref } from './address.ts'
import type { Arrow } from './arrows.ts'
import { EffectIcons } from './effect-icons.tsx'
import type { Layout, Rect } from './layout.ts'
import { hasCount, keyOf, shortName } from './plan.ts'
import { describeBox, describeEdge, fullName, labelOf, SIGNS, TONES } from './words.ts'

interface BoxProps {
  state: MapState
  box: Box
  rect: Rect
  isChosen: boolean
  isFaded: boolean
  /** It lies so far down its parent that it can be labelled a frame later. */
  isFar: boolean
  /** Tab comes to it. */
  hasCursor: boolean
}

export function BoxShape(props: BoxProps): VNode {
  const { state, box, rect, isChosen, isFaded, isFar, hasCursor } = props
  const { map, top, open } = state
  const isOpen = open.has(box)
  const level = box.depth - top.depth
  const standing = map.standings.get(box)
  const looks = [
    isOpen && 'is-open',
    level % 2 === 0 && 'is-even',
    isFaded && 'is-faded',
    standing && TONES[standing],
  ]
  const [isLabelled, setLabelled] = useState(!isFar)
  useEffect(() => setLabelled(true), [])
  // Opening one box moves hundreds, and changes nothing that is written on them.
  const face = useMemo(() => (isLabelled ? faceOf(map, box) : undefined), [box, isLabelled])

  return (
    <div
      class={`map-box is-${box.kind} ${looks.filter(Boolean).join(' ')}`}
      style={{
        left: `${rect.x}px`,
        top: `${rect.y}px`,
        width: `${rect.width}px`,
        height: `${rect.height}px`,
      }}
      data-box={box.id}
      role="treeitem"
      aria-label={face?.label}
      aria-level={level}
      aria-expanded={box.children.length > 0 ? isOpen : undefined}
      aria-selected={isChosen}
      tabIndex={hasCursor ? 0 : -1}
    >
      {face?.head}
    </div>
  )
}

function faceOf(map: CodeMap, box: Box): { label: string; head: VNode } {
  const reaches = effectsByBox(map).get(box)
  const notes = [
    map.standings.get(box),
    map.levelOf(box.parent!).cycles.has(box) && 'on a cycle',
    map.unparsed.has(box) && 'does not parse',
  ].filter((note) => typeof note === 'string')

  const head = (
    <div class="head" title={`${fullName(box)}\n${describeBox(box)}`}>
      <span class="line">
        {box.children.length > 0 && <i class="toggle" title="Open or close" />}
        <span class="name">{shortName(box)}</span>
        {hasCount(box) && <span class="size">{box.size}</span>}
      </span>
      {reaches && <EffectIcons reaches={reaches} />}
      {notes.length > 0 && (
        <span class="notes">
          {notes.map((note) => (
            <Note key={note} note={note} />
          ))}
        </span>
      )}
    </div>
  )
  return { label: [box.name, describeBox(box), ...notes].join(', '), head }
}

export function Note({ note }: { note: string }): VNode {
  return (
    <b class={`map-note note-${note.split(' ').at(-1)}`} title={note}>
      {SIGNS[note]}
    </b>
  )
}

const HEADS = ['plain', 'lit', 'broken', 'undecided', 'excused', 'cycle']

/** The keyboard comes to an edge through the panel of either of its boxes. */
export function ArrowLayer(props: {
  map: CodeMap
  arrows: readonly Arrow[]
  layout: Layout
}): VNode {
  const { map, arrows, layout } = props
  const lookOf = ({ edge, isCyclic, isLit }: Arrow): string => {
    const plain = isLit ? 'lit' : 'plain'
    const colour = edge.standing ?? (isCyclic ? 'cycle' : plain)
    const isWeak = edge.statics === 0 && !edge.standing
    return `map-edge is-${colour} ${isLit ? 'is-near' : ''} ${isWeak ? 'is-weak' : ''}`
  }
  const choose =
    ({ edge }: Arrow) =>
    (event: MouseEvent) => {
      event.stopPropagation()
      go(pairHref(edge.from, edge.to))
    }

  return (
    <svg width={layout.width} height={layout.height} aria-hidden="true">
      {HEADS.map((name) => (
        <marker
          key={name}
          id={`head-${name}`}
          class={`is-${name}`}
          viewBox="0 0 10 10"
          refX="8"
          refY="5"
          markerWidth="10"
          markerHeight="10"
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0 1 10 5 0 9Z" />
        </marker>
      ))}
      {arrows.map((arrow) => (
        <g key={keyOf(arrow.edge)} class={lookOf(arrow)} onClick={choose(arrow)}>
          <title>{describeEdge(map, arrow.edge)}</title>
          <path class="reach" d={arrow.path} />
          <path
            class="stroke"
            d={arrow.path}
            stroke-width={1 + Math.log10(arrow.edge.lines.length || 1)}
          />
        </g>
      ))}
      <g class="weights">
        {arrows.map((arrow) => (
          <g key={keyOf(arrow.edge)} class={lookOf(arrow)} onClick={choose(arrow)}>
            <title>{describeEdge(map, arrow.edge)}</title>
            <text x={arrow.label.x} y={arrow.label.y + 3.5}>
              {labelOf(arrow.edge)}
            </text>
          </g>
        ))}
      </g>
    </svg>
  )
}
