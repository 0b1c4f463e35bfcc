import { cac } from 'cac'
import { tuneEngineFor } from '../engine.ts'
import { version } from '../version.ts'
import { registerCheck } from './commands/check.ts'
import { registerContracts } from './commands/contracts.ts'
import { diffCommands } from './commands/diff/index.ts'
import { evidenceCommands } from './commands/evidence/index.ts'
import { explorerCommands } from './commands/explorer/index.ts'
import { formatCommands } from './commands/format/index.ts'
import { registerGraph } from './commands/graph/index.ts'
import { initCommands } from './commands/init/index.ts'
import { lspCommands } from './commands/lsp/index.ts'
import { queryCommands } from './commands/query/index.ts'
import { replayCommands } from './commands/replay/index.ts'
import { registerTypes } from './commands/types.ts'
import { reportFailure, unknownCommand } from './failure.ts'
import { COULD_NOT_RUN, PASSED } from './output.ts'

/** Each action gives its exit status, and throws a `UsageError` if it cannot run. */
const COMMANDS = [
  ...initCommands,
  registerCheck,
  ...diffCommands,
  ...formatCommands,
  registerContracts,
  registerTypes,
  ...explorerCommands,
  registerGraph,
  ...queryCommands,
  ...lspCommands,
  ...replayCommands,
  ...evidenceCommands,
]

export async function runCommand(argv: string[]): Promise<number> {
  tuneEngineFor('short')

  const cli = cac('sage')
  for (const register of COMMANDS) register(cli)
  cli.help().option('-v, --version', 'Print the version')

  try {
    const { args, options } = cli.parse(argv, { run: false })
    if (options.help) return PASSED
    if (options.version) {
      console.log(version)
      return PASSED
    }
    if (cli.matchedCommand) return (await cli.runMatchedCommand()) as number
    if (args.length > 0) throw unknownCommand(args[0], cli)
    cli.outputHelp()
    return COULD_NOT_RUN
  } catch (error) {
    return reportFailure(error, cli)
  }
}
