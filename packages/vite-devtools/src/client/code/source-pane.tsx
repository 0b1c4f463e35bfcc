import { signal } from '@preact/signals'
import { SourceText } from '@unplugin-sage/core/diagnostics'
import type { RefObject, VNode } from 'preact'
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import { followLine } from '../../shared/follow-line.ts'
import { lookUp, round } from '../state/lookups.ts'
import { model, modelState } from '../state/project.ts'
import { go, hrefWith, param } from '../state/router.ts'
import { Caveat, Empty } from '../ui/blocks.tsx'
import { moveFocus } from '../ui/focus.ts'
import { IconButton } from '../ui/icon.tsx'
import { EditorButton } from '../ui/place.tsx'
import { Listing } from './listing.tsx'

interface Texts {
  readonly file: string
  /** As it is now, or `null` if there is none. */
  readonly source: SourceText | null
  /** As it was with the last good model, if that differs. */
  readonly lastGood?: string
}

/** A link to the place that is already open changes no route, and must still lead there. */
const revisits = signal(0)
addEventListener('click', ({ target }) => {
  const link = (target as Element).closest('a')
  if (link?.href === location.href && param('file')) revisits.value++
})

export function closeSourcePane(): void {
  go(hrefWith({ file: undefined, line: undefined, stale: undefined }))
}

export function SourcePane({ file }: { file: string }): VNode {
  const ref = useRef<HTMLElement>(null)
  const texts = useTexts(file)
  const source = texts?.source
  const asked = Math.max(1, parseInt(param('line') ?? '') || 1)
  const isStale = param('stale') !== undefined
  const place = `${file} ${asked} ${isStale} ${revisits.value}`

  // The number counts in the text that the link was made from, whatever is edited after that.
  const origin = useMemo(
    () => (isStale ? texts?.lastGood : undefined) ?? source?.text,
    [place, Boolean(source)],
  )
  const line = useMemo(
    () => (source ? followLine(origin!, source.text, asked) : asked),
    [origin, source, asked],
  )
  useFocus(ref, `${place} ${Boolean(source)}`)

  return (
    <aside ref={ref} class="source-pane" aria-label="Source">
      <header>
        <span class="file" title={file}>
          <bdi>{file}</bdi>
        </span>
        {source && <EditorButton place={{ file, line: line ?? asked, column: 1 }} />}
        <IconButton icon="close" label="Close the source" onClick={closeSourcePane} />
      </header>
      {line === undefined && <Caveat>What was line {asked} has been changed or removed.</Caveat>}
      {source && (
        <Listing key={place} source={source} line={line ?? asked} isMarked={line !== undefined} />
      )}
      {source === null && (
        <Empty icon="code" title="No text to show">
          <p>The file is gone, or it is not one that the explorer may show.</p>
        </Empty>
      )}
    </aside>
  )
}

/** `undefined` while they are unknown. */
function useTexts(file: string): Texts | undefined {
  const inModel = model.value.sources.get(file)
  const isKnown = inModel !== undefined && modelState.value !== 'stale'
  const [fetched, setFetched] = useState<Texts>()

  useEffect(() => {
    if (isKnown) return setFetched({ file, source: inModel })
    let isWanted = true
    void lookUp('file', { file }).then((answer) => {
      if (!isWanted || answer === undefined) return
      const source =
        answer && (answer.text === inModel?.text ? inModel : new SourceText(file, answer.text))
      setFetched({ file, source, lastGood: inModel?.text ?? answer?.lastGood })
    })
    return () => (isWanted = false)
  }, [file, isKnown, round.value])

  if (isKnown) return { file, source: inModel }
  return fetched?.file === file ? fetched : undefined
}

/** The pane takes the focus for each place, and gives it back to the link when it closes. */
function useFocus(pane: RefObject<HTMLElement | null>, place: string): void {
  const opener = useRef<Element | null>(null)
  useLayoutEffect(() => {
    const { activeElement } = document
    const element = pane.current!
    if (!element.contains(activeElement) && activeElement !== document.body) {
      opener.current = activeElement
    }
    // In a dock, the app may have the focus.
    if (document.hasFocus()) moveFocus(element.querySelector('.listing') ?? element)
  }, [place])

  useLayoutEffect(() => {
    const element = pane.current!
    return () => {
      if (!element.contains(document.activeElement)) return
      // What the pane covers cannot take the focus until it is gone.
      queueMicrotask(() =>
        moveFocus(opener.current?.isConnected ? opener.current : document.querySelector('main')),
      )
    }
  }, [])
}
