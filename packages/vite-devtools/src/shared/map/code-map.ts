/** The boxes with the lines between them. The page and `sage diagram` both draw from this. */
import { addTo, memoize } from '@unplugin-sage/core/util'
import {
  addCode,
  type Box,
  boxAtLine,
  type Boxes,
  boxesAround,
  buildBoxes,
  type Grouping,
  isCode,
  isInside,
} from './boxes.ts'
import { type MapCode, type MapFiles, type Mark, type Standing, TIMINGS } from './data.ts'
import { type Edge, type Line, toEdges, worstOf } from './edges.ts'
import { arrange, type Level } from './levels.ts'

export const RELATIONS = ['imports', 'calls'] as const

export type Relation = (typeof RELATIONS)[number]

export interface MapOptions {
  readonly by: Grouping
  readonly relation: Relation
  readonly withTests: boolean
}

/** A breach, with the box that makes it. */
interface Breach {
  readonly from: Box
  readonly mark: Mark
}

export class CodeMap {
  readonly data: MapFiles
  /** It comes after the rest. Until then, files are empty and there are no calls. */
  readonly code: MapCode | undefined
  readonly options: MapOptions
  readonly boxes: Boxes
  /** By the symbol's position in `code`. */
  readonly symbolBoxes: readonly (Box | undefined)[]
  /** The worst breach in each box that has one. */
  readonly standings = new Map<Box, Standing>()
  /** The files that do not parse, and the boxes around them. */
  readonly unparsed: ReadonlySet<Box>
  readonly #breaches: readonly Breach[]
  /** The lines between the children of each box. */
  readonly #within = new Map<Box, Line[]>()

  constructor(data: MapFiles, code: MapCode | undefined, options: MapOptions) {
    this.data = data
    this.code = code
    this.options = options
    this.boxes = buildBoxes(data, shownFiles(data, options.withTests), options.by)
    this.symbolBoxes = code ? addCode(this.boxes, code) : []
    this.#breaches = data.marks.map((mark) => ({ from: this.#boxAt(mark)!, mark }))
    this.unparsed = new Set(
      data.unparsed
        .flatMap((at) => this.boxes.byId.get(data.files[at]) ?? [])
        .flatMap((box) => [box, ...boxesAround(box)]),
    )

    for (const { from, mark } of this.#breaches) {
      for (let box: Box | undefined = from; box; box = box.parent) {
        this.standings.set(box, worstOf(this.standings.get(box), mark.standing))
      }
    }
    for (const line of this.linesOf(options.relation)) {
      const [from] = siblingsAround(line)
      if (from && !isCode(from)) {
        addTo(this.#within, from.parent!, line)
      }
    }
  }

  /** Inside a file there are only calls. */
  relationOf(...boxes: Box[]): Relation {
    return boxes.some(isCode) ? 'calls' : this.options.relation
  }

  /** Each breach that leads to the project's code is among them, whatever the relation. */
  readonly linesOf = memoize((relation: Relation): Line[] => [
    ...(relation === 'imports' ? this.#imports() : this.#calls()),
    ...this.#breaches.flatMap(({ from, mark }): Line[] => {
      const to = mark.to && this.#boxAt(mark.to)
      return to ? [{ from, to, line: mark.line, timing: 'static', mark }] : []
    }),
  ])

  /** The children of a box in layers, with the edges between them. */
  readonly levelOf = memoize((box: Box): Level => {
    const lines =
      box.kind === 'file' || isCode(box)
        ? this.linesOf('calls').filter(
            ({ from, to }) => from.path === box.path && to.path === box.path,
          )
        : (this.#within.get(box) ?? [])
    const edges = toEdges(lines, (line) => {
      const ends = siblingsAround(line)
      return ends[0]?.parent === box ? ends : []
    })
    return arrange(box.children, edges)
  })

  marksIn(box: Box): Mark[] {
    return this.#breaches.filter(({ from }) => isInside(from, box)).map(({ mark }) => mark)
  }

  unfollowedIn(box: Box): { file: string; line: number }[] {
    return this.data.unfollowed.flatMap(([at, line]) => {
      const file = this.boxes.byId.get(this.data.files[at])
      return file && isInside(file, box) ? { file: file.path, line } : []
    })
  }

  /** What leaves and enters a box. `standIn` gives the box in view that holds another. */
  edgesAround(box: Box, standIn: (inner: Box) => Box): Edge[] {
    return toEdges(this.linesOf(this.relationOf(box)), ({ from, to }) => {
      const leaves = isInside(from, box)
      if (leaves === isInside(to, box)) return []
      return leaves ? [box, standIn(to)] : [standIn(from), box]
    })
  }

  /** Where one box holds the other, the outer one stands for the rest of its code. */
  edgeBetween(from: Box, to: Box, relation = this.relationOf(from, to)): Edge | undefined {
    const holder = (box: Box): Box | undefined =>
      (from.depth > to.depth ? [from, to] : [to, from]).find((one) => isInside(box, one))
    const isBetween = (line: Line): boolean => holder(line.from) === from && holder(line.to) === to
    return toEdges(this.linesOf(relation), (line) => (isBetween(line) ? [from, to] : [])).at(0)
  }

  #boxAt({ file, line }: { file: string; line?: number }): Box | undefined {
    const box = this.boxes.byId.get(file)
    return box && line !== undefined ? boxAtLine(box, line) : box
  }

  #imports(): Line[] {
    const boxes = this.data.files.map((file) => this.boxes.byId.get(file))
    const lines: Line[] = []
    for (const [start, end, line, timing, ...beyond] of this.data.imports) {
      const [from, to] = [boxes[start], boxes[end]]
      const behind = beyond.flatMap((at) => boxes[at] ?? [])
      if (from && to) lines.push({ from, to, line, timing: TIMINGS[timing], behind })
    }
    return lines
  }

  #calls(): Line[] {
    const lines: Line[] = []
    for (const [start, end, line] of this.code?.calls ?? []) {
      const [from, to] = [this.symbolBoxes[start], this.symbolBoxes[end]]
      if (from && to) lines.push({ from, to, line, timing: 'static' })
    }
    return lines
  }
}

/** A test that has a part in a breach is never left out. */
function shownFiles({ files, tests, marks }: MapFiles, withTests: boolean): Set<string> {
  const involved = new Set(marks.flatMap(({ file, to }) => [file, to?.file]))
  const hidden = new Set(withTests ? [] : tests)
  return new Set(files.filter((file, at) => !hidden.has(at) || involved.has(file)))
}

/** The two children of one box that hold the ends of a line, unless one end holds the other. */
function siblingsAround({ from, to }: Line): [Box, Box] | [] {
  while (from.depth > to.depth) from = from.parent!
  while (to.depth > from.depth) to = to.parent!
  if (from === to) return []
  while (from.parent !== to.parent) {
    from = from.parent!
    to = to.parent!
  }
  return [from, to]
}
