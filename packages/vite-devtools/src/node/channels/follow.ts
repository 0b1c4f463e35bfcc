import type { Project, SnapshotListener } from '@unplugin-sage/core/project'

/** Gives `listener` the present snapshot before it resolves, then each new one. */
export function follow(
  project: Project,
  until: AbortSignal,
  listener: SnapshotListener,
): Promise<void> {
  if (until.aborted) return Promise.resolve()
  until.addEventListener('abort', project.subscribe(listener))
  return project.current().then(listener)
}
