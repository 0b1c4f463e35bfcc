import type { CAC } from 'cac'
import { FORMATS, parseFormat } from '../../../report/formats.ts'

function registerReplay(cli: CAC): void {
  cli
    .command('replay <trace>', 'Check a recorded run against the contracts')
    .option('--format <format>', FORMATS.join(', '), { default: 'text' })
    .action(async (trace: string, flags: { format: unknown }) => {
      const format = parseFormat(flags.format, FORMATS)
      const { replay } = await import('./run.ts')
      return replay(String(trace), format)
    })
}

export const replayCommands: ((cli: CAC) => void)[] = [registerReplay]
