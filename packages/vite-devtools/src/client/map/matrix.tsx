/** The boxes in view as rows and columns, in the order of their layers. A row uses a column. */
import type { VNode } from 'preact'
import { useMemo, useState } from 'preact/hooks'
import { type Box, isCode } from '../../shared/map/boxes.ts'
import { type Edge, toEdges } from '../../shared/map/edges.ts'
import { cyclesOf, isOnCycle } from '../../shared/map/levels.ts'
import { go } from '../state/router.ts'
import { formatCount } from '../ui/blocks.tsx'
import { boxHref, type MapState, pairHref, standIn, toggleHref } from './address.ts'
import { shortName } from './plan.ts'
import { describeEdge, fullName } from './words.ts'

/** The cells grow with the square. */
const MOST_COLUMNS = 150
const STEPS: Record<string, readonly [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
}

interface Table {
  /** An open box is a heading for the rows after it. */
  readonly rows: readonly Box[]
  readonly columns: readonly Box[]
  readonly cells: ReadonlyMap<Box, ReadonlyMap<Box, Edge>>
  readonly cyclic: ReadonlySet<Edge>
  readonly leftOut: number
}

function tabulate(state: MapState): Table {
  const { map, top, open } = state
  const outline = (box: Box): Box[] => {
    const { order, loners } = map.levelOf(box)
    return [...order, ...loners].flatMap((one) => [one, ...(open.has(one) ? outline(one) : [])])
  }
  // An open file or class keeps its own row, for its imports and the code outside its functions.
  const all = outline(top)
  const ends = all.filter((box) => !open.has(box) || box.kind === 'file' || isCode(box))
  const columns = ends.slice(0, MOST_COLUMNS)
  const isColumn = new Set(columns)

  const hasOnlyImports = map.options.relation === 'imports'
  const inFiles = hasOnlyImports && columns.some(isCode) ? map.linesOf('calls') : []
  const lines = [
    ...map.linesOf(map.options.relation),
    ...inFiles.filter(({ from, to, mark }) => !mark && from.path === to.path),
  ]
  const edges = toEdges(lines, (line) => {
    const [from, to] = [standIn(state, line.from), standIn(state, line.to)]
    return from !== to && isColumn.has(from) && isColumn.has(to) ? [from, to] : []
  })
  const cells = new Map(columns.map((box) => [box, new Map<Box, Edge>()]))
  for (const edge of edges) cells.get(edge.from)!.set(edge.to, edge)
  const cycles = cyclesOf(columns, edges)
  return {
    rows: all.slice(0, all.indexOf(columns.at(-1)!) + 1),
    columns,
    cells,
    cyclic: new Set(edges.filter((edge) => isOnCycle(edge, cycles))),
    leftOut: ends.length - columns.length,
  }
}

export function Matrix({ state }: { state: MapState }): VNode {
  const { map, top, open, chosen, pair } = state
  const table = useMemo(() => tabulate(state), [map, [...open].map(({ id }) => id).join('\0')])
  const { rows, columns, cells, cyclic, leftOut } = table
  // Column 0 has the names.
  const [[wantedRow, wantedColumn], setCursor] = useState([0, 0])
  const cursorRow = Math.min(wantedRow, rows.length - 1)
  const cursorColumn = cells.has(rows[cursorRow]) ? Math.min(wantedColumn, columns.length) : 0
  const tabIndexAt = (row: number, column: number): number | undefined =>
    row === cursorRow && column === cursorColumn ? 0 : undefined

  function placeOf(target: EventTarget | null): [row: number, column: number] | undefined {
    const cell = (target as Element).closest<HTMLTableCellElement>('tbody :is(td, th)')
    return cell
      ? [(cell.parentElement as HTMLTableRowElement).sectionRowIndex, cell.cellIndex]
      : undefined
  }

  function choose([row, column]: [number, number]): void {
    const [from, to] = [rows[row], columns[column - 1]]
    go(to && to !== from && cells.has(from) ? pairHref(from, to) : boxHref(from))
  }

  function toggle(box: Box): void {
    if (box.children.length > 0) go(toggleHref(box))
  }

  function onClick({ target }: MouseEvent): void {
    const place = placeOf(target)
    if (!place) return
    setCursor(place)
    if ((target as Element).matches('.toggle')) toggle(rows[place[0]])
    else choose(place)
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, target, currentTarget, altKey, ctrlKey, metaKey } = event
    const place = placeOf(target)
    if (!place || altKey || ctrlKey || metaKey) return
    if (Object.hasOwn(STEPS, key)) {
      const [row, column] = place.map((at, axis) => at + STEPS[key][axis])
      const next = (currentTarget as HTMLTableElement).tBodies[0].rows[row]?.cells
      const cell = next?.[cells.has(rows[row]) ? column : 0]
      if (cell) {
        setCursor([row, column])
        cell.tabIndex = 0
        cell.focus()
      }
    } else if (key === 'Enter') choose(place)
    else if (key === ' ') toggle(rows[place[0]])
    else return
    event.preventDefault()
  }

  function cellOf(from: Box, row: number, to: Box, column: number): VNode {
    const edge = cells.get(from)!.get(to)
    const isChosen = pair?.[0] === from && pair[1] === to
    const common = { tabIndex: tabIndexAt(row, column + 1), 'aria-selected': isChosen || undefined }
    if (!edge) return <td key={to.id} class={from === to ? 'is-self' : undefined} {...common} />

    const isUpward = column < columns.indexOf(from)
    const look = edge.standing ?? (isUpward && cyclic.has(edge) ? 'cycle' : 'plain')
    const shade = Math.min(3, Math.floor(Math.log(edge.lines.length || 1) / Math.log(5)))
    return (
      <td
        key={to.id}
        class={`is-${look} shade-${shade} ${edge.statics === 0 ? 'is-weak' : ''}`}
        title={describeEdge(map, edge)}
        {...common}
      >
        {edge.lines.length || '·'}
      </td>
    )
  }

  return (
    <figure class="map-canvas">
      <div class="map-matrix">
        <table role="grid" aria-label="Dependency matrix" onClick={onClick} onKeyDown={onKeyDown}>
          <thead>
            <tr>
              <td />
              {columns.map((box) => (
                <th
                  key={box.id}
                  scope="col"
                  title={fullName(box)}
                  class={box === pair?.[1] ? 'is-near' : undefined}
                >
                  <span>{shortName(box)}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((box, row) => (
              <tr key={box.id} class={open.has(box) ? 'is-open' : undefined}>
                <th
                  scope="row"
                  title={fullName(box)}
                  class={box === (chosen ?? pair?.[0]) ? 'is-near' : undefined}
                  style={{ paddingLeft: `${(box.depth - top.depth) * 14 + 8}px` }}
                  aria-expanded={box.children.length > 0 ? open.has(box) : undefined}
                  tabIndex={tabIndexAt(row, 0)}
                >
                  {box.children.length > 0 && (
                    <i class="toggle" title={open.has(box) ? 'Close' : 'Open'} />
                  )}
                  {shortName(box)}
                </th>
                {cells.has(box) ? (
                  columns.map((to, column) => cellOf(box, row, to, column))
                ) : (
                  <td colSpan={columns.length} />
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <figcaption>
        <span class="legend">
          <span>
            A row {map.options.relation} a column. What lies below the diagonal goes against the
            layers.
          </span>
          {leftOut > 0 && (
            <span class="cut">
              The last {formatCount(leftOut)} boxes are left out. Close some, or show only one.
            </span>
          )}
        </span>
      </figcaption>
    </figure>
  )
}
