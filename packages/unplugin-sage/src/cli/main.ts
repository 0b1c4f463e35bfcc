import { cac } from 'cac'
import { registerGraph } from './commands/graph.ts'

export async function main(argv: string[]): Promise<number> {
  const cli = cac('sage')
  registerGraph(cli)
  cli.parse(argv, { run: false })
  return (await cli.runMatchedCommand()) as number
}
