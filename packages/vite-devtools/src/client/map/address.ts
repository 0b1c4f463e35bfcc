/** What the map shows, as read from the address, and the addresses that change it. */
import { computed } from '@preact/signals'
import {
  type Box,
  boxesAround,
  GROUPINGS,
  isInside,
  usualGrouping,
  usuallyOpen,
} from '../../shared/map/boxes.ts'
import { CodeMap, RELATIONS } from '../../shared/map/code-map.ts'
import { type Params, route, viewHref } from '../state/router.ts'
import { mapCode, mapFiles } from './data.ts'

export interface MapState {
  readonly map: CodeMap
  /** The box whose inside fills the view. */
  readonly top: Box
  /** `top`, and the boxes in view that are open. */
  readonly open: ReadonlySet<Box>
  readonly chosen?: Box
  readonly pair?: readonly [from: Box, to: Box]
  /** An id in the address that no box has. */
  readonly unknown?: string
}

/** On the overview, the map is as it opens. */
const params = computed(() =>
  `#/${route.value.path}` === viewHref('map') ? route.value.params : new URLSearchParams(),
)

export const mapParam = (name: string): string | undefined => params.value.get(name) ?? undefined

// Each is a signal of its own, so that the map is not built again when another parameter changes.
const by = computed(() => GROUPINGS.find((one) => one === mapParam('by')))
const relation = computed(() => RELATIONS.find((one) => one === mapParam('edges')) ?? 'imports')
const withTests = computed(() => mapParam('tests') !== undefined)

const codeMap = computed(() => {
  const files = mapFiles.value
  if (!files) return undefined
  const grouping = files.parts.length > 0 ? (by.value ?? usualGrouping(files)) : 'folders'
  const options = { by: grouping, relation: relation.value, withTests: withTests.value }
  return new CodeMap(files, mapCode.value, options)
})

const joinIds = (boxes: Box[]): string =>
  boxes.map(({ id }) => id.replace(/[%,]/g, encodeURIComponent)).join(',')
const splitIds = (text: string | undefined): string[] =>
  text?.split(',').map((id) => id.replace(/%2[5C]/g, decodeURIComponent)) ?? []

export const mapState = computed((): MapState | undefined => {
  const map = codeMap.value
  if (!map) return undefined
  const { root, byId } = map.boxes
  const ids = ['in', 'box', 'from', 'to'].map(mapParam)
  // Among parts, a folder's path alone stands for its first share.
  const boxes = ids.map((id) =>
    id ? (byId.get(id) ?? [...byId.values()].find(({ path }) => path === id)) : undefined,
  )
  const [within, chosen, from, to] = boxes
  const top = within?.children.length ? within : root

  const wanted = new Set(usuallyOpen(top))
  for (const id of splitIds(mapParam('closed'))) wanted.delete(byId.get(id)!)
  for (const id of splitIds(mapParam('open'))) wanted.add(byId.get(id)!)
  for (const box of [chosen, from, to].flatMap((one) => (one ? boxesAround(one) : []))) {
    wanted.add(box)
  }
  const open = new Set([top])
  for (const { children } of open) {
    for (const box of children) if (wanted.has(box) && box.children.length > 0) open.add(box)
  }

  const pair = from && to && from !== to ? ([from, to] as const) : undefined
  const unknown = map.code && ids.find((id, at) => id && !boxes[at])
  return { map, top, open, chosen, pair, unknown }
})

const NOTHING_CHOSEN = { box: undefined, from: undefined, to: undefined, effect: undefined }

/** The address holds how the open boxes differ from the usual ones, so that it stays short. */
export function mapHref(changes: Params, open: Iterable<Box> = mapState.value!.open): string {
  const usual = usuallyOpen(mapState.value!.top)
  const wanted = new Set(open)
  return viewHref('map', {
    ...Object.fromEntries(params.value),
    open: joinIds([...wanted].filter((box) => !usual.has(box))),
    closed: joinIds([...usual].filter((box) => !wanted.has(box))),
    ...changes,
  })
}

export const clearHref = (): string => mapHref(NOTHING_CHOSEN)

export const boxHref = ({ id }: Box, effect?: string): string =>
  mapHref({ ...NOTHING_CHOSEN, box: id, effect })

export const pairHref = (from: Box, to: Box): string =>
  mapHref({ ...NOTHING_CHOSEN, from: from.id, to: to.id })

/** What is chosen inside a box would keep it open, so closing it drops that choice. */
export function toggleHref(box: Box): string {
  const { open, chosen, pair = [] } = mapState.value!
  if (!open.has(box)) return mapHref({}, [...open, box])
  const hidesChoice = [chosen, ...pair].some((one) => one && one !== box && isInside(one, box))
  const rest = [...open].filter((one) => !isInside(one, box))
  return mapHref(hidesChoice ? NOTHING_CHOSEN : {}, rest)
}

/** Other boxes: those inside one, or those of another grouping. */
export const restartHref = (changes: Params): string =>
  mapHref({ ...NOTHING_CHOSEN, in: undefined, open: undefined, closed: undefined, ...changes })

/** The closed box that hides another, or else that one. Beyond `top`, all boxes are closed. */
export function standIn({ top, open }: MapState, box: Box): Box {
  let shown = box
  for (let at = box.parent; at; at = at.parent) {
    if (!open.has(at) && !isInside(top, at)) shown = at
  }
  return shown
}
