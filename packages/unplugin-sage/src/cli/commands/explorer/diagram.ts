import { didYouMean, nearestName, UsageError } from '@unplugin-sage/core/diagnostics'
import { findUnit, isOperation, type Model, type Unit, unitsOf } from '@unplugin-sage/core/model'
import type { Snapshot } from '@unplugin-sage/core/project'
import type { CAC } from 'cac'
import { parseFormat } from '../../../report/formats.ts'
import { withValidModel } from '../../open-project.ts'
import { PASSED, print } from '../../output.ts'
import { wholeNumber } from './flags.ts'

const FORMATS = ['mermaid', 'dot'] as const

interface Flags {
  format: unknown
  depth?: unknown
  direction: unknown
  limit: unknown
  model?: string | number
}

export function registerDiagram(cli: CAC): void {
  cli
    .command(
      'diagram [id]',
      'Print the crates, or one crate, module, class or operation, as a diagram',
    )
    .option('--format <format>', FORMATS.join(', '), { default: 'mermaid' })
    .option('--depth <calls>', 'How far to go from an operation (default: 2)')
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
  const direction = diagrams.DIRECTIONS.find((one) => one === flags.direction)
  if (!direction) {
    const message = `there is no direction \`${String(flags.direction)}\``
    throw new UsageError(message, 'use both, callees or callers')
  }

  const options = { depth, direction, limit }

  function diagramOf(model: Model): ReturnType<typeof diagrams.modelDiagram> {
    if (model.crates.size === 0) {
      const help = '`sage serve` and `sage browse` show its boundaries'
      throw new UsageError('the model has no crate to draw', help)
    }
    if (id === undefined) return diagrams.modelDiagram(model, limit)
    const unit = unitNamed(model, id)
    return isOperation(unit)
      ? diagrams.callDiagram(model, unit, options)
      : diagrams.structureDiagram(model, unit, limit)
  }

  async function draw({ model }: Snapshot): Promise<number> {
    const diagram = diagramOf(model)
    await print(format === 'dot' ? diagrams.toDot(diagram) : diagrams.toMermaid(diagram))
    if (diagram.isCut) {
      console.error(`Part of the diagram is left out. Raise --limit from ${limit}.`)
    }
    return PASSED
  }

  return withValidModel(flags.model?.toString(), draw, { purposes: ['model'] })
}

function unitNamed(model: Model, id: string): Unit {
  const unit = findUnit(model, id)
  if (unit) return unit

  const ids = Array.from(unitsOf(model), (one) => one.id)
  const suggestion = ids.find((one) => one.endsWith(`::${id}`)) ?? nearestName(id, ids)
  const help = didYouMean(suggestion, 'an id looks like `shop::cart::Cart::total`')
  throw new UsageError(`the model has no \`${id}\``, help)
}
