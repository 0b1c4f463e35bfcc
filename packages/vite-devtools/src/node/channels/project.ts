import type { SourceText } from '@unplugin-sage/core/diagnostics'
import { hasNoModel, NOTHING_CHECKED, type Snapshot } from '@unplugin-sage/core/project'
import { cached } from '@unplugin-sage/core/util'
import { basename } from 'pathe'
import type { ModelUpdate, ProjectMessage } from '../../shared/protocol.ts'
import { type Channel, type Host, shownFiles } from '../host.ts'
import { rememberIfGood, snapshotOnScreen } from '../last-good.ts'
import { describeBoundaries } from './boundaries.ts'
import { follow } from './follow.ts'
import { describeProblems } from './problems.ts'

interface ShownFiles {
  readonly sources: readonly SourceText[]
  readonly withheld: readonly string[]
}

/** The model's texts, the results and the problems. */
export function projectChannel(host: Host, lifetime: AbortSignal): Channel {
  const { project, editorUrl } = host

  // A page that opens while the model is broken gets the last good one too.
  // Should this first look fail, so does each page's own, which reports it.
  follow(project, lifetime, (snapshot) => rememberIfGood(project, snapshot)).catch(() => {})

  const filesOf = cached((snapshot: Snapshot): ShownFiles => {
    const sources: SourceText[] = []
    const withheld: string[] = []
    for (const source of snapshot.model.sources.values()) {
      if (host.mayShow(snapshot, source.file)) sources.push(source)
      else withheld.push(source.file)
    }
    return { sources, withheld }
  })

  function asReported(snapshot: Snapshot): Snapshot {
    const isContent = !host.needsModel && hasNoModel(snapshot)
    return isContent ? { ...snapshot, diagnostics: [], results: NOTHING_CHECKED } : snapshot
  }

  const summaryOf = cached((snapshot: Snapshot): Omit<ProjectMessage, 'model'> => ({
    name: basename(snapshot.root),
    editor: editorUrl ? { url: editorUrl, root: snapshot.root } : null,
    hasNoModel: hasNoModel(snapshot),
    hasCode: snapshotOnScreen(project, snapshot).hasSource,
    results: { ...asReported(snapshot).results },
    coverage: snapshot.code?.coverage,
    boundaries: describeBoundaries(snapshot, shownFiles(host, snapshot)),
    ...describeProblems(asReported(snapshot), shownFiles(host, snapshot)),
  }))

  function stateOf(snapshot: Snapshot): ModelUpdate['state'] {
    if (snapshot.results.model !== 'failed') return 'current'
    return snapshotOnScreen(project, snapshot) === snapshot ? 'partial' : 'stale'
  }

  return {
    open(send, signal) {
      let latest: Snapshot | undefined
      let sent = new Set<SourceText>()

      return follow(project, signal, (snapshot) => {
        if (snapshot === latest) return
        latest = snapshot

        const state = stateOf(snapshot)
        const { sources, withheld } = filesOf(snapshotOnScreen(project, snapshot))
        const texts = sources
          .filter((source) => !sent.has(source))
          .map(({ file, text }) => [file, text] as const)
        sent = new Set(sources)

        const files = sources.map(({ file }) => file)
        send('project', { ...summaryOf(snapshot), model: { state, files, texts, withheld } })
      })
    },
  }
}
