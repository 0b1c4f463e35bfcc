import type { VNode } from 'preact'
import { connection } from '../state/connection.ts'
import { lastEntry, route, viewHref } from '../state/router.ts'
import { theme, toggleTheme } from '../state/theme.ts'
import { Icon, IconButton } from '../ui/icon.tsx'
import { viewAt, VIEWS } from '../views/index.ts'
import { isSidebarOpen } from './sidebar.tsx'

const STATUS = {
  connecting: ['Connecting', 'Waiting for the server'],
  live: ['Live', 'Follows your edits'],
  lost: ['Reconnecting', 'The server does not answer. This is what it last sent.'],
  exported: ['Snapshot', 'Written by sage browse'],
}

export function TopBar(): VNode {
  const current = viewAt(route.value)
  const { entry } = route.value
  const [status, explanation] = STATUS[connection.value]
  return (
    <header class="top-bar">
      <div class="corner">
        <a class="brand" href="#/" aria-label="Sage">
          <Icon name="leaf" />
          <span>Sage</span>
        </a>
        <IconButton
          icon="sidebar"
          label="Show or hide the sidebar"
          onClick={() => (isSidebarOpen.value = !isSidebarOpen.value)}
        />
        {/* In a dock, one step too many would take the app itself back. */}
        <IconButton
          icon="left"
          label="Back"
          disabled={entry === 0}
          onClick={() => history.back()}
        />
        <IconButton
          icon="right"
          label="Forward"
          disabled={entry === lastEntry.value}
          onClick={() => history.forward()}
        />
      </div>
      <nav class="tabs" aria-label="Views">
        {VIEWS.filter((view) => view === current || (view.hasTab?.() ?? true)).map((view) => (
          <a
            key={view.name}
            href={viewHref(view.name, view.params?.())}
            title={view.title}
            aria-current={view === current ? 'page' : undefined}
          >
            <Icon name={view.icon} />
            <span class="label">{view.title}</span>
            {view.Badge && <view.Badge />}
          </a>
        ))}
      </nav>
      <span class={`status status-${connection.value}`} role="status" title={explanation}>
        <span class="label">{status}</span>
      </span>
      <IconButton
        icon={theme.value === 'dark' ? 'sun' : 'moon'}
        label="Switch the theme"
        onClick={toggleTheme}
      />
    </header>
  )
}
