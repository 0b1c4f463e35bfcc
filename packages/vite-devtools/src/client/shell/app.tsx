import type { VNode } from 'preact'
import { useEffect, useErrorBoundary, useLayoutEffect, useRef } from 'preact/hooks'
import { closeSourcePane, SourcePane } from '../code/source-pane.tsx'
import { Markers } from '../diagram/drawing.tsx'
import { connection } from '../state/connection.ts'
import { project } from '../state/project.ts'
import { param, route } from '../state/router.ts'
import { Empty } from '../ui/blocks.tsx'
import { isTextField } from '../ui/text-field.ts'
import { viewAt } from '../views/index.ts'
import { UnitPage } from '../views/unit-page.tsx'
import { Notices } from './notices.tsx'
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
          {project.value && file && (
            <SourcePane
              key={file}
              file={file}
              line={Math.max(1, parseInt(param('line') ?? '') || 1)}
            />
          )}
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
    document.querySelector('main')?.focus()
  }
}

function Waiting(): VNode {
  const isLost = connection.value === 'lost'
  return <Empty icon="leaf" title={isLost ? 'Waiting for the server…' : 'Reading the model…'} />
}

/** Where each entry of the history was scrolled to. */
const positions = new Map<number, { path: string; top: number }>()

function Main(): VNode {
  const ref = useRef<HTMLElement>(null)
  const { entry } = route.value
  const view = viewAt(route.value)
  const subject = view?.subject && param(view.subject)
  const path = subject ? `${route.value.path}/${subject}` : route.value.path
  const name = project.value!.name

  useLayoutEffect(() => {
    const known = positions.get(entry)
    ref.current!.scrollTop = known?.path === path ? known.top : 0
    // A link that was followed is gone, and the keyboard would start again from the top bar.
    if (document.activeElement === document.body && document.hasFocus()) ref.current!.focus()
  }, [path])
  useEffect(() => {
    document.title = `${subject ?? view?.title ?? path} · ${name} · Sage`
  }, [path, name])

  // A scroll event comes a frame late, and a click may come before it.
  const remember = (): void => void positions.set(entry, { path, top: ref.current!.scrollTop })
  return (
    <main ref={ref} tabIndex={-1} onScroll={remember} onClick={remember}>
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
