/** Writes boxes as sets, and offers the clauses that would keep a pair of them as it is. */
import { childOf, globOf } from '@unplugin-sage/core/util'
import { type Box, boxesAround, isCode, isInside, NO_PART } from './boxes.ts'
import type { CodeMap } from './code-map.ts'
import type { Line } from './edges.ts'

export interface Offer {
  readonly clause: string
  readonly purpose: string
  /** The lines that break it, where the map alone can tell. */
  readonly breaking?: () => readonly Line[]
}

const quoted = (glob: string): string => `"${glob}"`
const partsIn = ({ children }: Box): string[] =>
  children.flatMap(({ kind, id, name }) => (kind === 'part' && id !== NO_PART ? name : []))

/** A set that holds just the box's code, and the tests among it. */
export function setOf(map: CodeMap, box: Box): string {
  const { id, kind, name, path, parent } = box
  if (id === NO_PART) return `(all except ${partsIn(parent!).join(', ')})`
  if (kind === 'part') return name
  if (isCode(box)) return setOfCode(box)

  const extensions = [...new Set(box.children.map((file) => file.path.split('.').at(-1)!))].sort()
  const ending = extensions.length > 1 ? `{${extensions.join(',')}}` : extensions[0]
  const text = quoted(kind === 'files' ? childOf(globOf(path), `*.${ending}`) : globOf(path))

  const part = boxesAround(box).findLast((one) => one.kind === 'part')
  const isElsewhere = (file: string): boolean => {
    const other = map.boxes.byId.get(file)
    const rest = file.slice(path ? path.length + 1 : 0)
    const matches = childOf(path, rest) === file && (kind !== 'files' || !rest.includes('/'))
    return other !== undefined && matches && !isInside(other, box)
  }
  if (!part || !map.data.files.some(isElsewhere)) return text

  const others = partsIn(part.id === NO_PART ? part.parent! : part)
  const own = part.id === NO_PART ? text : `${text} in ${part.name}`
  return others.length > 0 ? `(${own} except ${others.join(', ')})` : own
}

/** An object of functions has no atom of its own, but owns them. */
function setOfCode({ kind, name, path, parent }: Box): string {
  const file = quoted(globOf(path))
  if (kind === 'class') return `class ${quoted(globOf(name))} in ${file}`
  if (kind === 'object') return `fn ${quoted(`${globOf(name)}::*`)} in ${file}`
  const whole = parent!.kind === 'class' ? `${parent!.name}::${name}` : name
  return `fn ${quoted(globOf(whole))} in ${file}`
}

export function offersFor(map: CodeMap, from: Box, to: Box): Offer[] {
  const isOfCalls = map.relationOf(from, to) === 'calls'
  const [verb, chainVerb] = isOfCalls ? ['calls', 'reaches'] : ['imports', 'loads']
  const [a, b] = [setOf(map, from), setOf(map, to)]

  const tests = new Set(map.data.tests.map((at) => map.data.files[at]))
  const into = (target: Box, isHeld: (box: Box) => boolean, gate?: Box) => (): Line[] =>
    map.linesOf(map.relationOf(from, to)).filter((line) => {
      if (line.mark || tests.has(line.from.path) || isInside(line.from, target)) return false
      // A barrel that the clause permits is a facade.
      const isFacade = gate && isInside(line.to, gate)
      const ends = [line.to, ...(isFacade ? [] : (line.behind ?? []))]
      return isHeld(line.from) && ends.some((end) => isInside(end, target))
    })
  const never = {
    clause: `${a} never ${verb} ${b};`,
    breaking: into(to, (box) => isInside(box, from)),
  }

  if (!map.edgeBetween(from, to)?.lines.length) {
    return [
      { ...never, purpose: 'Keep it so' },
      { clause: `${a} never ${chainVerb} ${b};`, purpose: 'Nor by way of other code' },
    ]
  }
  return [
    {
      clause: `${b} never ${verb} ${a};`,
      purpose: 'Keep it one way',
      breaking: into(from, (box) => isInside(box, to)),
    },
    {
      clause: `only ${a} ${verb} ${b};`,
      purpose: 'Keep others out',
      breaking: into(to, (box) => !isInside(box, from), from),
    },
    { ...never, purpose: 'Cut it' },
  ]
}
