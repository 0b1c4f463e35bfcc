import type { VNode } from 'preact'
import { useRef } from 'preact/hooks'
import { recording } from '../state/recording.ts'
import { LiveCalls } from '../trace/live.tsx'
import { openTrace, SavedTrace, traceFile } from '../trace/saved.tsx'
import { Empty } from '../ui/blocks.tsx'
import { Icon, IconButton } from '../ui/icon.tsx'

export function TraceView(): VNode {
  return (
    <div class="workbench" onDragOver={(event) => event.preventDefault()} onDrop={onDrop}>
      <Calls />
    </div>
  )
}

function onDrop(event: DragEvent): void {
  event.preventDefault()
  const file = event.dataTransfer?.files[0]
  if (file) void openTrace(file)
}

function Calls(): VNode {
  const file = traceFile.value
  if (file) {
    return (
      <SavedTrace file={file}>
        <OpenButton />
        <span class="trace-name">
          <code title={file.name}>{file.name}</code>
          <IconButton
            icon="close"
            label="Close the trace"
            onClick={() => (traceFile.value = undefined)}
          />
        </span>
      </SavedTrace>
    )
  }
  if (recording.value) {
    return (
      <LiveCalls>
        <OpenButton />
      </LiveCalls>
    )
  }
  return (
    <Empty icon="trace" title="Step through a saved trace">
      <p>Drop one here, or open it. The calls of a running app show in a Vite dev server.</p>
      <div class="suggestions">
        <OpenButton />
      </div>
    </Empty>
  )
}

function OpenButton(): VNode {
  const input = useRef<HTMLInputElement>(null)

  async function onChange(): Promise<void> {
    const field = input.current!
    const file = field.files?.[0]
    if (file) await openTrace(file)
    // The same file may be chosen again after another run.
    field.value = ''
  }

  return (
    <>
      <button
        type="button"
        class="button"
        title="Open a trace"
        onClick={() => input.current!.click()}
      >
        <Icon name="rule" />
        <span>Open a trace</span>
      </button>
      <input ref={input} type="file" hidden onChange={() => void onChange()} />
    </>
  )
}
