import { didYouMean, joinWords, nearestName, UsageError } from '@unplugin-sage/core/diagnostics'
import { findUnit, isOperation, type Model, type Unit, unitsOf } from '@unplugin-sage/core/model'
import { hasNoModel, type Snapshot } from '@unplugin-sage/core/project'
import type { CAC } from 'cac'
import { parseFormat } from '../../../report/formats.ts'
import { openProject } from '../../open-project.ts'
import { PASSED, print, printFaults, statusOf } from '../../output.ts'
import { wholeNumber } from './flags.ts'

const FORMATS = ['mermaid', 'dot'] as const

interface Flags {
  format: unknown
  map?: boolean
  by?: unknown
  edges?: unknown
  depth?: unknown
  direction: unknown
  limit: unknown
  model?: string | number
}

export function registerDiagram(cli: CAC): void {
  cli
    .command(
      'diagram [id]',
      'Print the map of the code, the crates, or one unit of the model, as a diagram',
    )
    .option('--format <format>', FORMATS.join(', '), { default: 'mermaid' })
    .option('--map', 'Print the map, or the inside of one part, folder or file')
    .option('--by <boxes>', 'On the map: parts or folders')
    .option('--edges <relation>', 'On the map: imports or calls (default: imports)')
    .option('--depth <steps>', 'Calls away from an operation (default: 2), or levels of the map')
    .option('--direction <direction>', 'both, callees, callers', { default: 'both' })
    // At this size, a diagram stays within Mermaid's own limit of 500 edges.
    .option('--limit <nodes>', 'The most nodes to draw', { default: 200 })
    .option('--model <folder>', "The model's folder")
    .action(printDiagram)
}

async function printDiagram(id: string | undefined, flags: Flags): Promise<number> {
  const diagrams = await import('@unplugin-sage/vite-devtools')
  const format = parseFormat(flags.format, FORMATS)
  const depth = wholeNumber('--depth', flags.depth ?? diagrams.DEFAULT_DEPTH, 1)
  const limit = wholeNumber('--limit', flags.limit, 1)
  const direction = oneOf('direction', flags.direction, diagrams.DIRECTIONS)
  const by = flags.by === undefined ? undefined : oneOf('grouping', flags.by, diagrams.GROUPINGS)
  const relation = oneOf('kind of edge', flags.edges ?? 'imports', diagrams.RELATIONS)

  function drawModel(model: Model): Drawn {
    const unit = id === undefined ? undefined : unitNamed(model, id)
    let diagram
    if (!unit) diagram = diagrams.modelDiagram(model, limit)
    else if (!isOperation(unit)) diagram = diagrams.structureDiagram(model, unit, limit)
    else diagram = diagrams.callDiagram(model, unit, { depth, direction, limit })
    const text = format === 'dot' ? diagrams.toDot(diagram) : diagrams.toMermaid(diagram)
    return { text, isCut: diagram.isCut }
  }

  const folder = flags.model?.toString()
  let snapshot = await openProject(folder, { purposes: ['model'] }).current()
  if (couldNotRead(snapshot)) return refuse(snapshot)

  let drawn: Drawn
  if (flags.map || flags.by || flags.edges || snapshot.model.crates.size === 0) {
    snapshot = await openProject(folder, { purposes: ['checks', 'graph'] }).current()
    if (!snapshot.graph || couldNotRead(snapshot)) return refuse(snapshot)
    const levels = flags.depth === undefined ? undefined : depth
    const request = { id: id?.toString(), by, relation, depth: levels, limit, format }
    drawn = diagrams.printMap(snapshot, snapshot.graph, request)
  } else {
    drawn = drawModel(snapshot.model)
  }
  await print(drawn.text)
  if (drawn.isCut) console.error(`Part of the diagram is left out. Raise --limit from ${limit}.`)
  return PASSED
}

interface Drawn {
  readonly text: string
  readonly isCut: boolean
}

/** The map needs no model, but one that is there must be valid. */
const couldNotRead = (snapshot: Snapshot): boolean =>
  snapshot.results.model === 'failed' && !hasNoModel(snapshot)

function refuse(snapshot: Snapshot): number {
  printFaults(snapshot)
  return statusOf(snapshot)
}

function oneOf<Word extends string>(noun: string, given: unknown, words: readonly Word[]): Word {
  const word = words.find((one) => one === given)
  if (word) return word
  throw new UsageError(`there is no ${noun} \`${String(given)}\``, `use ${joinWords(words, 'or')}`)
}

function unitNamed(model: Model, id: string): Unit {
  const unit = findUnit(model, id)
  if (unit) return unit

  const ids = Array.from(unitsOf(model), (one) => one.id)
  const suggestion = ids.find((one) => one.endsWith(`::${id}`)) ?? nearestName(id, ids)
  const help = didYouMean(suggestion, 'an id looks like `shop::cart::Cart::total`')
  throw new UsageError(`the model has no \`${id}\``, help)
}
