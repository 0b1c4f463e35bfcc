import { UsageError } from '@unplugin-sage/core/diagnostics'
import { createSourceIndex } from '@unplugin-sage/core/project'
import { listGraph } from '@unplugin-sage/core/source'
import { jsonChunks } from './json.ts'
import { createProgressLine } from './progress.ts'
import { renderSummary } from './summary.ts'

/** A file that does not parse is part of the answer, so the status is 0 with it too. */
export async function runGraph(format: 'text' | 'json'): Promise<number> {
  const progress = createProgressLine(process.stderr)
  const index = createSourceIndex({ root: process.cwd(), onProgress: progress.show })
  const graph = await index.refresh().finally(progress.clear)

  const listing = listGraph(graph)
  const folders = [...index.files.update([]).unreadableFolders]
  const unparsed = [
    ...folders.map(([folder, message]) => ({ file: folder || '.', line: 1, column: 1, message })),
    ...listing.unparsed,
  ]
  await print(
    format === 'json' ? jsonChunks({ ...listing, unparsed }) : [renderSummary(graph, unparsed)],
  )
  return 0
}

/** Waits for a slow reader, and stops quietly when one such as `head` has had enough. */
async function print(chunks: Iterable<string>): Promise<void> {
  process.stdout.on('error', () => {})
  for (const chunk of chunks) {
    const error = await new Promise<NodeJS.ErrnoException | null | undefined>((done) =>
      process.stdout.write(chunk, done),
    )
    if (error?.code === 'EPIPE') return
    if (error) throw new UsageError(`The graph cannot be written: ${error.message}`)
  }
}
