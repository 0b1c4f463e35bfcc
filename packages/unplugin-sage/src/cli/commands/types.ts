import { plural, UsageError } from '@unplugin-sage/core/diagnostics'
import type { Snapshot } from '@unplugin-sage/core/project'
import type { CAC } from 'cac'
import { fromWorkingFolder } from '../../report/report.ts'
import { withValidModel } from '../open-project.ts'
import { PASSED, print } from '../output.ts'

export function registerTypes(cli: CAC): void {
  cli
    .command('types [model]', 'Write the type declarations, without a build')
    .action((model: string | undefined) =>
      withValidModel(model, writeTypes, { purposes: ['model'] }),
    )
}

async function writeTypes(snapshot: Snapshot): Promise<number> {
  const { writeDeclarations } = await import('../../generate/write-declarations.ts')
  const written = await writeDeclarations(snapshot)
  if (!written) {
    throw new UsageError('the `dts` setting is false', 'set it to a folder, or remove it')
  }

  const folder = fromWorkingFolder(snapshot.root, written.folder) || '.'
  await print(`${plural(written.count, 'declaration file')} in ${folder}\n`)
  return PASSED
}
