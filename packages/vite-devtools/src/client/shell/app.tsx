import type { VNode } from 'preact'
import { useEffect, useErrorBoundary, useLayoutEffect, useRef } from 'preact/hooks'
import { closeSourcePane, SourcePane } from '../code/source-pane.tsx'
import { Markers } from '../diagram/drawing.tsx'
import { connection } from '../state/connection.ts'
import { project } from '../state/project.ts'
import { param, route } from '../state/router.ts'
import { visitAt } from '../state/visits.ts'
import { Empty } from '../ui/blocks.tsx'
import { isTextField } from '../ui/text-field.ts'
import { viewAt } from '../views/index.ts'
import { UnitPage } from '../views/unit-page.tsx'
import { Notices } from './notices.tsx'
import { followScroll } from './scroll.ts'
import { focusSearch, Sidebar } from './sidebar.tsx'
import { TopBar } from './top-bar.tsx'

export function App(): VNode {
  const file = param('file')
  useLayoutEffect(() => addEventListener('keydown', onKeyDown), [])

  return (
    <div class="app">
      <TopBar />
      <Sidebar />
      <div class="content">
        <Notices />
        <div class="panes">
          {project.value ? <Main /> : <Waiting />}
          {project.value && file && <SourcePane file={file} />}
        </div>
      </div>
      <Markers />
    </div>
  )
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.metaKey || event.ctrlKey) return
  const isTyping = isTextField(event.target)

  if (event.key === '/' && !isTyping) {
    event.preventDefault()
    focusSearch()
  } else if (event.key === 'Escape') {
    if (!isTyping && param('file')) closeSourcePane()
    else document.querySelector('main')?.focus()
  }
}

function Waiting(): VNode {
  const isLost = connection.value === 'lost'
  return <Empty icon="leaf" title={isLost ? 'Waiting for the server…' : 'Reading the model…'} />
}

function Main(): VNode {
  const ref = useRef<HTMLElement>(null)
  const view = viewAt(route.value)
  const subject = view?.subject && param(view.subject)
  const path = subject ? `${route.value.path}/${subject}` : route.value.path
  const name = project.value!.name
  const visit = visitAt(route.value, path)

  useLayoutEffect(() => followScroll(ref.current!, visit), [visit])
  useEffect(() => {
    document.title = `${subject ?? view?.title ?? path} · ${name} · Sage`
  }, [path, name])

  return (
    <main ref={ref} tabIndex={-1}>
      <Page key={path} />
    </main>
  )
}

function Page(): VNode {
  const [error, retry] = useErrorBoundary((thrown) => console.error(thrown)) as [
    Error | undefined,
    () => void,
  ]
  useEffect(retry, [project.value])
  if (error) {
    return (
      <Empty icon="error" title="This page could not be drawn">
        <p>This is a bug in unplugin-sage: {error.message}</p>
      </Empty>
    )
  }

  const View = viewAt(route.value)?.Page ?? UnitPage
  return <View />
}
