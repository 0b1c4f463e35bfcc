import { readFileSync, statSync } from 'node:fs'
import { UsageError } from '@unplugin-sage/core/diagnostics'
import { replaceFile } from '@unplugin-sage/core/host'
import { hasNoModel } from '@unplugin-sage/core/project'
import type { CAC } from 'cac'
import { openProject } from '../../open-project.ts'
import { PASSED, print, printFaults, statusOf } from '../../output.ts'

const DEFAULT_FILE = 'sage-explorer.html'

export function registerBrowse(cli: CAC): void {
  cli
    .command('browse [model] [out]', `Write the explorer as one file (default: ${DEFAULT_FILE})`)
    .option('--no-source', 'Leave source code out of the file')
    .option('--force', 'Replace a file that this command did not write')
    .action(browse)
}

async function browse(
  first: string | undefined,
  second: string | undefined,
  { source, force }: { source: boolean; force?: boolean },
): Promise<number> {
  const namesOnlyFile = second === undefined && /\.html?$/i.test(first ?? '')
  const [model, file = DEFAULT_FILE] = namesOnlyFile ? [undefined, first] : [first, second]

  const project = openProject(model, { purposes: ['checks', 'graph'] })
  const snapshot = await project.current()
  if (snapshot.results.model !== 'passed' && !(hasNoModel(snapshot) && snapshot.hasSource)) {
    printFaults(snapshot)
    return statusOf(snapshot)
  }

  const { describeExport, exportExplorer, isExportedPage } =
    await import('@unplugin-sage/vite-devtools')
  const existing = statSync(file, { throwIfNoEntry: false })
  if (existing && !existing.isFile()) {
    throw new UsageError(`\`${file}\` is not a file`, `name one, such as \`${DEFAULT_FILE}\``)
  }
  if (existing?.size && !force && !isExportedPage(readFileSync(file, 'utf8'))) {
    const help = 'name another file, or add `--force` to replace it'
    throw new UsageError(`\`${file}\` exists, and \`sage browse\` did not write it`, help)
  }

  await replaceFile(file, await exportExplorer(project, { source }))
  await print(`Wrote ${file}\n${describeExport({ source })}\n`)
  return PASSED
}
