import type { CAC } from 'cac'

export function registerGraph(cli: CAC): void {
  cli.command('graph', 'Index the source code').action(() => 2)
}
