import type { Project, Snapshot } from '@unplugin-sage/core/project'
import type { DevToolsViewIframe, ViteDevToolsNodeContext } from '@vitejs/devtools-kit'
import { LOGO_URL } from '../shared/logo.ts'

/** Adds the dock, and keeps its badge true. Returns a function that stops doing so. */
export async function registerDock(
  { docks }: ViteDevToolsNodeContext,
  project: Project,
  url: string,
): Promise<() => void> {
  const entry: DevToolsViewIframe = {
    id: 'unplugin-sage',
    title: 'Sage',
    description: 'What the architecture allows',
    type: 'iframe',
    url,
    // A named icon would load from the network.
    icon: LOGO_URL,
  }
  docks.register({ ...entry, ...badgeOf(await project.current()) })
  return project.subscribe((snapshot) => docks.update({ ...entry, ...badgeOf(snapshot) }))
}

function badgeOf({ diagnostics, failures }: Snapshot): Partial<DevToolsViewIframe> {
  if (diagnostics.length === 0) return {}
  return {
    badge: diagnostics.length > 999 ? '999+' : String(diagnostics.length),
    badgeVariant: failures.length > 0 ? 'danger' : 'warning',
  }
}
