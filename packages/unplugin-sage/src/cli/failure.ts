import {
  didYouMean,
  errorAt,
  fault,
  nearestName,
  UsageError,
} from '@unplugin-sage/core/diagnostics'
import { NOTHING_CHECKED } from '@unplugin-sage/core/project'
import type { CAC } from 'cac'
import { FORMATS } from '../report/formats.ts'
import { COULD_NOT_RUN, printReport } from './output.ts'

/** Says why a command could not run, in the format that was asked for. */
export async function reportFailure(error: unknown, cli: CAC): Promise<number> {
  const { message, help } = explain(error, cli)
  const diagnostics = [errorAt(undefined, fault('project.usage', message, help))]
  const report = {
    root: process.cwd(),
    results: NOTHING_CHECKED,
    diagnostics,
    failures: diagnostics,
    sourceOf: () => undefined,
  }
  await printReport(report, FORMATS.find((format) => format === cli.options.format) ?? 'text')
  return COULD_NOT_RUN
}

export function unknownCommand(name: string, cli: CAC): UsageError {
  const names = cli.commands.map((command) => command.name)
  const help = didYouMean(nearestName(name, names), '`sage --help` lists the commands')
  return new UsageError(`there is no command \`${name}\``, help)
}

function explain(error: unknown, cli: CAC): { message: string; help?: string } {
  if (error instanceof UsageError) return error
  if (!(error instanceof Error)) return { message: String(error) }
  if (error.name === 'CACError') {
    return { message: error.message, help: `see \`sage ${cli.matchedCommandName} --help\`` }
  }
  // The system refused something, and its message names the path or the port.
  if ('syscall' in error) return { message: error.message }

  if (process.env.SAGE_DEBUG) console.error(error)
  const help = 'this is a bug in unplugin-sage; set SAGE_DEBUG=1 to see where it happened'
  return { message: error.message, help }
}
