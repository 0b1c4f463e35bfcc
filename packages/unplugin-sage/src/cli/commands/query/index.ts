import { UsageError } from '@unplugin-sage/core/diagnostics'
import { disk, isFolder } from '@unplugin-sage/core/host'
import type { CAC } from 'cac'
import { parseFormat } from '../../../report/formats.ts'
import { PASSED } from '../../output.ts'

const FORMATS = ['text', 'json'] as const

export const queryCommands = [registerQuery, registerMcp]

function registerQuery(cli: CAC): void {
  cli
    .command(
      'query [tool] [...arguments]',
      'Ask about the code and its contracts; alone, list the tools',
    )
    .option('--format <format>', FORMATS.join(', '), { default: 'text' })
    .example('  $ sage query explore "how is the cart saved?"')
    .example('  $ sage query trace_callers Cart::total depth=2')
    .example(`  $ sage query find_callers '{ "symbol": "Cart::total" }' --format json`)
    .action(async (tool: string | undefined, words: string[], flags: { format: unknown }) => {
      const format = parseFormat(flags.format, FORMATS)
      const { runQuery } = await import('./run.ts')
      return runQuery(tool, words, format)
    })
}

function registerMcp(cli: CAC): void {
  cli
    .command(
      'mcp [folder]',
      'Serve the same tools to a coding agent, over standard input and output',
    )
    .action(async (folder: string = process.cwd()) => {
      if (!isFolder(disk, folder)) {
        throw new UsageError(`there is no folder \`${folder}\``)
      }
      const { serveTools } = await import('../../../mcp/server.ts')
      serveTools(folder)
      return PASSED
    })
}
