import { SourceText } from '@unplugin-sage/core/diagnostics'
import type { VNode } from 'preact'
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import { lookUp } from '../state/lookups.ts'
import { model, modelState, project } from '../state/project.ts'
import { go, hrefWith } from '../state/router.ts'
import { Empty } from '../ui/blocks.tsx'
import { IconButton } from '../ui/icon.tsx'
import { EditorButton } from '../ui/place.tsx'
import { CodeLine } from './code-line.tsx'
import { linesIn } from './highlight.tsx'

const LINES_AROUND = 300

export function closeSourcePane(): void {
  go(hrefWith({ file: undefined, line: undefined }))
}

export function SourcePane({ file, line }: { file: string; line: number }): VNode {
  const source = useSource(file)
  return (
    <aside class="source-pane" aria-label="Source">
      <header>
        <span class="file" title={file}>
          <bdi>{file}</bdi>
        </span>
        {source && <EditorButton place={{ file, line, column: 1 }} />}
        <IconButton icon="close" label="Close the source" onClick={closeSourcePane} />
      </header>
      {source && <Listing key={line} source={source} line={line} />}
      {source === null && (
        <Empty icon="code" title="No text to show">
          <p>The explorer does not have this file.</p>
        </Empty>
      )}
    </aside>
  )
}

/** The file as it is now: `undefined` while that is unknown, and `null` if there is none. */
function useSource(file: string): SourceText | null | undefined {
  const inModel = model.value.sources.get(file)
  const isKnown = inModel !== undefined && modelState.value !== 'stale'
  const [fetched, setFetched] = useState<SourceText | null>()

  useEffect(() => {
    if (isKnown) return setFetched(undefined)
    let isWanted = true
    void lookUp('file', { file }).then((answer) => {
      if (!isWanted) return
      if (answer && answer.text !== inModel?.text) setFetched(new SourceText(file, answer.text))
      else setFetched(inModel ?? null)
    })
    return () => (isWanted = false)
  }, [file, isKnown, project.value])

  return isKnown || fetched === undefined ? inModel : fetched
}

function Listing({ source, line }: { source: SourceText; line: number }): VNode {
  const ref = useRef<HTMLDivElement>(null)
  const lines = useMemo(
    () => linesIn(source.text, { start: 0, end: source.text.trimEnd().length }),
    [source],
  )
  const [before, setBefore] = useState(LINES_AROUND)
  const [after, setAfter] = useState(LINES_AROUND)
  const first = Math.max(1, Math.min(line, lines.length) - before)
  const shown = lines.slice(first - 1, line + after)

  useLayoutEffect(() => {
    const listing = ref.current!
    const current = listing.querySelector<HTMLElement>('[aria-current]')
    if (current) listing.scrollTop = current.offsetTop - listing.clientHeight / 4
  }, [])

  const module = model.value.modules.find((one) => one.source === source)
  const problems = project.value!.problems.filter(({ frame }) => frame?.file === source.file)
  const problemAt = new Map(problems.toReversed().map((one) => [one.frame!.line, one]))
  return (
    <div class="listing" ref={ref} tabIndex={0}>
      {first > 1 && (
        <button
          type="button"
          class="text-button"
          onClick={() => setBefore(before + 2 * LINES_AROUND)}
        >
          Show earlier lines
        </button>
      )}
      {shown.map((range, at) => {
        const number = first + at
        const problem = problemAt.get(number)
        return (
          <div
            key={number}
            class={`numbered ${problem?.severity ?? ''}`}
            data-line={number}
            title={problem?.message}
            aria-current={number === line || undefined}
          >
            <CodeLine source={source} range={range} module={module} />
          </div>
        )
      })}
      {line + after < lines.length && (
        <button
          type="button"
          class="text-button"
          onClick={() => setAfter(after + 2 * LINES_AROUND)}
        >
          Show later lines
        </button>
      )}
    </div>
  )
}
