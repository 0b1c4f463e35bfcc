import type { Range, SourceText } from '@unplugin-sage/core/diagnostics'
import type { VNode } from 'preact'
import type { Position } from '../../shared/code.ts'
import { connection } from '../state/connection.ts'
import { model, modelState, project } from '../state/project.ts'
import { hrefWith } from '../state/router.ts'
import { IconButton } from './icon.tsx'

/** While the model is stale, a line counts in the last good text, unless it `isCurrent`. */
export function sourceHref(file: string, line?: number, isCurrent = false): string | undefined {
  // The only whole files in an exported page are the model's.
  const hasText = connection.value !== 'exported' || model.value.sources.has(file)
  const stale = modelState.value === 'stale' && !isCurrent && line ? 1 : undefined
  return hasText ? hrefWith({ file, line, stale }) : undefined
}

interface PlaceProps {
  place: Position
  /** Shows the whole path. */
  whole?: boolean
  /** It counts in the file as it is now, even while the model is stale. */
  isCurrent?: boolean
}

/** Opens the source pane. */
export function PlaceLink({ place, whole, isCurrent }: PlaceProps): VNode {
  const { file, line } = place
  return (
    <a class="place" href={sourceHref(file, line, isCurrent)} title={file}>
      {whole ? file : file.slice(file.lastIndexOf('/') + 1)}:{line}
    </a>
  )
}

export function FileLink({ file }: { file: string }): VNode {
  return (
    <a class="file-link" href={sourceHref(file)}>
      {file}
    </a>
  )
}

export function RangeLink({ source, range }: { source: SourceText; range: Range }): VNode {
  return <PlaceLink place={source.place(range)} />
}

export function EditorButton({ place }: { place: Position }): VNode | null {
  const editor = project.value?.editor
  if (!editor) return null

  const file = `${editor.root}/${place.file}:${place.line}:${place.column}`
  // If the server is gone, the top bar already says so.
  const open = (): void =>
    void fetch(`${editor.url}?file=${encodeURIComponent(file)}`, { method: 'POST' }).catch(() => {})
  return <IconButton icon="external" label="Open in editor" onClick={open} />
}
