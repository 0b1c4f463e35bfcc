import { text } from 'node:stream/consumers'
import { type Code, type Diagnostic, UsageError } from '@unplugin-sage/core/diagnostics'
import { disk } from '@unplugin-sage/core/host'
import { couldNotRun, Project, type Snapshot } from '@unplugin-sage/core/project'
import { describeExport, exportExplorer } from '@unplugin-sage/vite-devtools'
import { resolve } from 'pathe'
import { FAULTS_FOUND, PASSED, print, printFaults, statusOf } from '../../../output.ts'
import { EXPLORER_PATH, explorerChapter } from './explorer-chapter.ts'
import { linkChapters } from './links.ts'
import { chaptersOf, parseRequest } from './protocol.ts'

/** These would leave the book with a wrong link. Other faults show in its explorer. */
const LINK_FAULTS = new Set<Code>(['evidence.duplicate', 'evidence.dangling', 'evidence.malformed'])

export async function preprocess(explorer: { source: boolean }): Promise<number> {
  const { root, src, book, items } = parseRequest(await text(process.stdin))
  const chapters = chaptersOf(items)
  if (chapters.some(({ path }) => path === EXPLORER_PATH)) {
    throw new UsageError(`the book has a chapter ${EXPLORER_PATH}`, 'the explorer needs that name')
  }

  const project = new Project({ cwd: root })
  const snapshot = await project.current()
  if (snapshot.results.model !== 'passed' || couldNotRun(snapshot)) {
    printFaults(snapshot)
    return statusOf(snapshot)
  }

  const broken = snapshot.failures.filter(breaksLink)
  if (broken.length > 0) return fail(snapshot, broken)

  const dangling = await linkChapters(chapters, resolve(disk.realPath(root), src), snapshot)
  const unseen = dangling.filter((one) => isNews(one, snapshot))
  // Their places are in a chapter's expanded text, which the file does not show.
  if (unseen.length > 0) return fail({ ...snapshot, sourceOf: () => undefined }, unseen)

  items.push({ Chapter: explorerChapter(await exportExplorer(project, explorer)) })
  process.stderr.write(`${describeExport(explorer)}\n`)
  await print(JSON.stringify(book))
  return PASSED
}

function breaksLink({ code, file = '' }: Diagnostic): boolean {
  return LINK_FAULTS.has(code) && /\.(?:md|sage)$/.test(file)
}

/** Not lowered by the settings, and not a fault that the check found and the baseline excused. */
function isNews({ code, file, message }: Diagnostic, { settings, findings }: Snapshot): boolean {
  const isKnown = findings.some(
    ({ diagnostic }) => diagnostic.file === file && diagnostic.message === message,
  )
  return (settings.rules?.[code] ?? 'error') === 'error' && !isKnown
}

function fail(snapshot: Snapshot, diagnostics: Diagnostic[]): number {
  printFaults({ ...snapshot, diagnostics })
  return FAULTS_FOUND
}
