import { UsageError } from '@unplugin-sage/core/diagnostics'
import type { CAC } from 'cac'

export function registerGraph(cli: CAC): void {
  cli
    .command('graph', 'Index the source code, and show its symbols, imports and calls')
    .option('--format <format>', 'text or json', { default: 'text' })
    .action(async ({ format }: { format: unknown }) => {
      if (format !== 'text' && format !== 'json') {
        throw new UsageError(`There is no format "${String(format)}".`, 'Use text or json.')
      }
      const { runGraph } = await import('../graph/run.ts')
      return runGraph(format)
    })
}
