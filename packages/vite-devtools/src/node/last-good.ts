import type { Project, Snapshot } from '@unplugin-sage/core/project'

const lastGood = new WeakMap<Project, Snapshot>()

export function rememberIfGood(project: Project, snapshot: Snapshot): void {
  if (snapshot.results.model === 'passed') lastGood.set(project, snapshot)
}

/** The snapshot that the pages are drawn from: while the model is broken, the last good one. */
export function snapshotOnScreen(project: Project, current: Snapshot): Snapshot {
  return (current.results.model === 'failed' && lastGood.get(project)) || current
}
