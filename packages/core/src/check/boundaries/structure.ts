/** The clauses about how files are arranged: `layers`, `independent` and `exposes`. */
import { isReexport, type ModuleImport } from '../../graph/index.ts'
import { matchPath } from '../../util/globs.ts'
import { foldersAbove, groupBy, memoize } from '../../util/index.ts'
import type { Node, Step } from './chains.ts'
import type { Clause } from './clause.ts'
import type { Flow } from './flow.ts'
import { type ImportOptions, importSteps } from './import-steps.ts'
import type { Item, Member } from './items.ts'

function stepsFor(
  clause: Clause,
  looksThrough?: (barrel: string) => boolean,
  takes?: ImportOptions['takes'],
): (node: Node) => Step[] {
  const { graph } = clause.scene.sets.universe
  const options = {
    takes,
    counts: (imported: ModuleImport) => !(imported.isErased && clause.node.ignoresTypes),
    looksThrough:
      looksThrough &&
      ((barrel: string) => looksThrough(barrel) && !clause.sets.some((set) => set.excepts(barrel))),
  }
  return memoize((node: Node) =>
    typeof node === 'string' ? importSteps(graph, node, options) : [],
  )
}

/** The positions of the layers that hold an item. There should be one at most. */
export function layersOf({ sets }: Clause, item: Item): number[] {
  return [...sets.keys()].filter((at) => sets[at].memberOf(item))
}

export function flowsOfLayers(clause: Clause): Flow[] {
  const { graph } = clause.scene.sets.universe
  const layerOf = memoize((item: Item) => layersOf(clause, item).at(0))
  const isLoose = (item: Item): boolean => layerOf(item) === undefined
  const stepsFrom = stepsFor(clause, isLoose)
  // Of a barrel, only the names that are taken count, and those were followed with the import.
  const ownSteps = stepsFor(clause, isLoose, (imported) => !isReexport(graph, imported))
  const isFollowed = (node: Node): boolean =>
    isLoose(node as Item) && !clause.sets.some((set) => set.excepts(node as Item))

  const files = clause.scene.sets.files.filter((file) => clause.binds(file) && !isLoose(file))
  return [...groupBy(files, (file) => layerOf(file)!)].map(([layer, subjects]) => ({
    subjects,
    firstSteps: stepsFrom,
    stepsFrom: (node) => (isFollowed(node) ? ownSteps(node) : []),
    isTarget: (item) => (layerOf(item) ?? Infinity) < layer,
    describe: (from, to) => `${from} imports ${to} from a layer above \`${clause.textOf(layer)}\``,
  }))
}

/** Keeps of each file's steps those that `isBreach` picks, so that any number of members is one flow. */
function flowOfPairs(
  subjects: string[],
  stepsFrom: (node: Node) => Step[],
  isBreach: (from: Item, to: Item) => boolean,
): Flow {
  return {
    subjects,
    firstSteps: (subject) => stepsFrom(subject).filter(({ to }) => isBreach(subject, to as Item)),
    stepsFrom: () => [],
    isTarget: () => true,
  }
}

export function flowOfIndependence(clause: Clause): Flow {
  const [{ memberOf }] = clause.sets
  const subjects = clause.scene.sets.files.filter((file) => clause.binds(file) && memberOf(file))
  const isOtherMember = (from: Item, to: Item): boolean =>
    (memberOf(to) ?? memberOf(from))!.name !== memberOf(from)!.name
  return flowOfPairs(
    subjects,
    stepsFor(clause, () => true),
    isOtherMember,
  )
}

export function flowOfExposure(clause: Clause): Flow {
  const [{ memberOf }] = clause.sets
  const globs = clause.node.files!.map(matchPath)
  function isExposed(file: string, { folder = '' }: Member): boolean {
    const inside = folder ? file.slice(folder.length + 1) : file
    return [...foldersAbove(inside), inside].some((path) => globs.some((glob) => glob(path)))
  }

  const subjects = clause.scene.sets.files.filter((file) => clause.binds(file))
  const flow = flowOfPairs(subjects, stepsFor(clause), (from, to) => {
    const member = typeof to === 'string' ? memberOf(to) : undefined
    return (
      member !== undefined &&
      member.name !== memberOf(from)?.name &&
      !isExposed(to as string, member)
    )
  })
  return { ...flow, describe: (from, to) => `${from} imports ${to}, a file that is not exposed` }
}
