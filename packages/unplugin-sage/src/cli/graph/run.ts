import {
  createSourceIndex,
  findRoot,
  loadSettings,
  NOTHING_CHECKED,
  realPath,
} from '@unplugin-sage/core/project'
import { listGraph } from '@unplugin-sage/core/source'
import { fromWorkingFolder } from '../../report/report.ts'
import { colorsFor } from '../../report/text.ts'
import { COULD_NOT_RUN, PASSED, print, printReport } from '../output.ts'
import { jsonChunks } from './json.ts'
import { createProgressLine } from './progress.ts'
import { renderSummary } from './summary.ts'

/** A file that does not parse is part of the answer, so the command passes with it too. */
export async function runGraph(format: 'text' | 'json'): Promise<number> {
  const root = findRoot(process.cwd())
  const { settings, diagnostics, source } = await loadSettings(root)
  if (diagnostics.length > 0) {
    const report = { root, results: NOTHING_CHECKED, diagnostics, failures: diagnostics }
    await printReport({ ...report, sourceOf: () => source }, format)
    return COULD_NOT_RUN
  }

  const { include, exclude } = settings
  const progress = createProgressLine(process.stderr)
  const index = createSourceIndex({ root, include, exclude, onProgress: progress.show })
  const graph = await index.refresh().finally(progress.clear)

  const listing = listGraph(graph, pathsFromWorkingFolder(root))

  if (format === 'text') {
    await print(renderSummary(graph, [...listing.unparsed], colorsFor(process.stdout)))
  } else for (const chunk of jsonChunks(listing)) await print(chunk)
  return PASSED
}

function pathsFromWorkingFolder(root: string): (file: string) => string {
  if (root === realPath(process.cwd())) return (file) => file

  const known = new Map<string, string>()
  return (file) => {
    if (!known.has(file)) known.set(file, fromWorkingFolder(root, file))
    return known.get(file)!
  }
}
