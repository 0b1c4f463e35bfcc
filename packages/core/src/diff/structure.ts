/** How the code's dependencies, cycles, packages and effects changed. Tests do not count. */
import { groupBy, stronglyConnected } from '../util/index.ts'
import { findBoxes } from './boxes.ts'
import { type Change, quote, quoteAll } from './change.ts'
import type { Outline } from './outline/index.ts'
import type { Sides } from './sides.ts'
import { HOWS, type Use } from './uses.ts'

/** The best example of what one box or file does to another, to a package or to an effect. */
interface Link {
  readonly subject: string
  readonly target: string
  readonly file: string
  readonly line: number
  readonly how?: Use['how']
  readonly chain?: readonly string[]
}

type Links = Map<string, Link>

interface Structure {
  readonly dependencies: Links
  /** The imports between files that make cycles. */
  readonly imports: Links
  readonly packages: Links
  readonly effects: Links
}

const rankOf = ({ how, chain }: Link): number => (how ? HOWS.indexOf(how) : (chain?.length ?? 0))

function add(links: Links, link: Link): void {
  const key = `${link.subject}\0${link.target}`
  if (!links.has(key) || rankOf(link) < rankOf(links.get(key)!)) links.set(key, link)
}

function structureOf(
  files: NonNullable<Outline['files']>,
  pathOf: (file: string) => string,
  boxOf: (file: string) => string,
  counts: (file: string) => boolean,
): Structure {
  const found: Structure = {
    dependencies: new Map(),
    imports: new Map(),
    packages: new Map(),
    effects: new Map(),
  }
  for (const [file, outline] of files) {
    const path = pathOf(file)
    if (!counts(path)) continue
    const subject = boxOf(path)
    for (const [other, use] of outline.files) {
      const target = boxOf(pathOf(other))
      if (target !== subject) add(found.dependencies, { subject, target, file, ...use })
      if (use.how === 'import') {
        add(found.imports, { subject: path, target: pathOf(other), file, ...use })
      }
    }
    for (const [target, line] of outline.packages) {
      add(found.packages, { subject, target, file, line })
    }
    for (const [target, use] of outline.effects) {
      add(found.effects, { subject, target, file, ...use })
    }
  }
  return found
}

const DEEDS: Record<Use['how'], string> = {
  import: 'imports',
  lazy: 'lazily imports',
  call: 'calls',
  types: 'imports types of',
}

export function compareStructure(sides: Sides): Change[] {
  const { base, head, newPathOf } = sides
  const boxOf = findBoxes(sides)
  const oldTests = new Set(
    [...base.files!].flatMap(([file, { isTest }]) => (isTest ? newPathOf(file) : [])),
  )
  const counts = (file: string): boolean => !oldTests.has(file) && !head.files!.get(file)?.isTest
  const before = structureOf(base.files!, newPathOf, boxOf, counts)
  const now = structureOf(head.files!, (file) => file, boxOf, counts)

  function compare(
    kind: Change['kind'],
    key: keyof Structure,
    deedOf: (link: Link) => string,
    lossOf = (link: Link): string => `no longer ${deedOf(link)}`,
  ): Change[] {
    const only = (own: Links, other: Links): Link[] =>
      [...own].flatMap(([id, link]) => (other.has(id) ? [] : link))
    const say = (link: Link, deed: string): string =>
      `${quote(link.subject)} ${deed} ${quote(link.target)}.`
    return [
      ...only(now[key], before[key]).map((link) =>
        changeOf(kind, 'added', link, say(link, `now ${deedOf(link)}`)),
      ),
      ...only(before[key], now[key]).map((link) =>
        changeOf(kind, 'removed', { ...link, chain: undefined }, say(link, lossOf(link))),
      ),
    ]
  }

  const retyped = [...now.dependencies].flatMap(([key, link]) => {
    const old = before.dependencies.get(key)
    if (!old || (old.how === 'types') === (link.how === 'types')) return []
    const [subject, target] = [quote(link.subject), quote(link.target)]
    const message =
      link.how === 'types'
        ? `${subject} now imports only types of ${target}.`
        : `${subject} now uses the code of ${target}, and not only its types.`
    return changeOf('dependency', 'changed', link, message)
  })

  const [oldBoxes, newBoxes] = [before, now].map(({ dependencies }) => cyclesIn(dependencies))
  const [oldFiles, newFiles] = [before, now].map(({ imports }) => cyclesIn(imports))
  // A tangle of files gains and loses members all the time, so only a whole one is news.
  const isInOneBox = ({ members }: Cycle): boolean => new Set(members.map(boxOf)).size === 1
  const wholeOnes = (own: Cycle[], others: Cycle[], hasNews: boolean): Cycle[] => {
    const known = new Set(others.flatMap(({ members }) => members))
    return own.filter(
      (cycle) => (!hasNews || isInOneBox(cycle)) && !cycle.members.some((one) => known.has(one)),
    )
  }
  const [closed, opened] = [cyclesOnlyIn(newBoxes, oldBoxes), cyclesOnlyIn(oldBoxes, newBoxes)]
  return [
    ...compare('dependency', 'dependencies', ({ how }) => DEEDS[how!]),
    ...retyped,
    ...compare('package', 'packages', () => 'uses the package'),
    // A chain that has become doubtful may still be there.
    ...compare(
      'effect',
      'effects',
      () => 'reaches the effect',
      () => 'is no longer known to reach the effect',
    ),
    ...closed.map((cycle) => cycleChange(cycle, 'added', before.dependencies)),
    ...opened.map((cycle) => cycleChange(cycle, 'removed', now.dependencies)),
    ...wholeOnes(newFiles, oldFiles, closed.length > 0).map((cycle) =>
      cycleChange(cycle, 'added', before.imports),
    ),
    ...wholeOnes(oldFiles, newFiles, opened.length > 0).map((cycle) =>
      cycleChange(cycle, 'removed', now.imports),
    ),
  ]
}

function changeOf(
  kind: Change['kind'],
  change: Change['change'],
  link: Link,
  message: string,
): Change {
  const { subject, target, file, line, chain } = link
  return { kind, change, weakens: false, subject, target, file, line, message, chain }
}

/** All that lead to each other, with the imports among them. */
interface Cycle {
  readonly members: readonly string[]
  readonly links: readonly Link[]
}

function cyclesIn(links: Links): Cycle[] {
  const imports = [...links.values()].filter(({ how }) => how === 'import')
  const outgoing = groupBy(imports, ({ subject }) => subject)
  const nodes = [...new Set(imports.flatMap(({ subject, target }) => [subject, target]))].sort()
  return stronglyConnected(nodes, (node) => outgoing.get(node)?.map(({ target }) => target) ?? [])
    .filter(({ length }) => length > 1)
    .map((members) => {
      const inside = new Set(members)
      const own = members.flatMap((node) => outgoing.get(node)!)
      return { members, links: own.filter(({ target }) => inside.has(target)) }
    })
}

function cyclesOnlyIn(own: readonly Cycle[], others: readonly Cycle[]): Cycle[] {
  const cycleOf = new Map(
    others.flatMap((cycle) => cycle.members.map((one) => [one, cycle] as const)),
  )
  return own.filter(({ members }) =>
    members.some((one) => !cycleOf.has(one) || cycleOf.get(one) !== cycleOf.get(members[0])),
  )
}

/** Its place is an import that the other side lacks. */
function cycleChange(
  { members, links }: Cycle,
  change: 'added' | 'removed',
  others: Links,
): Change {
  const link = links.find(
    ({ subject, target }) => others.get(`${subject}\0${target}`)?.how !== 'import',
  )!
  const message = `${quoteAll(members)} ${change === 'added' ? 'now' : 'no longer'} import each other in one cycle.`
  return changeOf('cycle', change, { ...link, chain: members }, message)
}
