import { isDeepStrictEqual } from 'node:util'
import { UsageError } from '@unplugin-sage/core/diagnostics'
import { disk, isFolder } from '@unplugin-sage/core/host'
import { hasNoModel, type Project, type Snapshot, watchProject } from '@unplugin-sage/core/project'
import type { CAC } from 'cac'
import { openProject } from '../../open-project.ts'
import { COULD_NOT_RUN, PASSED, print, printFaults } from '../../output.ts'
import { wholeNumber } from './flags.ts'

const DEFAULT_PORT = 7243
const PORTS_TO_TRY = 20
const QUIET_MS = 200

export function registerServe(cli: CAC): void {
  cli
    .command('serve [model]', 'Run the live explorer on this machine')
    .option('--port <port>', `The port; 0 takes any (default: the first free from ${DEFAULT_PORT})`)
    .action(serve)
}

async function serve(model: string | undefined, flags: { port?: unknown }): Promise<number> {
  const port = flags.port === undefined ? undefined : wholeNumber('--port', flags.port, 0, 65_535)
  const project = openProject(model, { purposes: ['checks', 'graph'] })
  const first = await project.current()
  reportProblems(first)
  // A folder that was named and is not there is a typing mistake, not a model yet to be written.
  if (model !== undefined && !isFolder(disk, first.modelFolder)) {
    return COULD_NOT_RUN
  }

  const server = await listen(project, port)
  reportChanges(project, first)
  const watcher = await watchProject(project, (error) => console.error(`sage: ${error.message}`))

  const interrupted = new Promise((resolve) => {
    process.once('SIGINT', resolve).once('SIGTERM', resolve)
  })
  await print(`The explorer is at ${server.url}\n`)
  await interrupted
  await Promise.all([watcher.close(), server.close()])
  return PASSED
}

function reportProblems(snapshot: Snapshot): void {
  if (hasNoModel(snapshot)) console.error('sage: there is no model yet, so only the map is shown')
  else if (snapshot.failures.length > 0) {
    printFaults({ ...snapshot, diagnostics: snapshot.failures })
  }
}

/** The half-written states of a checkout or a save are not worth a report. */
function reportChanges(project: Project, first: Snapshot): void {
  let reported = first.failures
  let timer: NodeJS.Timeout | undefined

  function report(snapshot: Snapshot): void {
    if (isDeepStrictEqual(snapshot.failures, reported)) return
    reported = snapshot.failures
    reportProblems(snapshot)
    if (reported.length === 0) console.error('sage: no errors left')
  }

  project.subscribe((snapshot) => {
    clearTimeout(timer)
    timer = setTimeout(report, QUIET_MS, snapshot).unref()
  })
}

async function listen(
  project: Project,
  asked: number | undefined,
): Promise<{ url: string; close(): Promise<void> }> {
  const { serveExplorer } = await import('@unplugin-sage/vite-devtools')
  const last = asked ?? DEFAULT_PORT + PORTS_TO_TRY
  for (let port = asked ?? DEFAULT_PORT; port <= last; port++) {
    try {
      return await serveExplorer(project, port)
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error
    }
  }
  throw new UsageError(`port ${last} is in use`, 'choose another with `--port`; 0 takes any')
}
