import type { SourceText } from '@unplugin-sage/core/diagnostics'
import type { VNode } from 'preact'
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import { model, project } from '../state/project.ts'
import { CodeLine } from './code-line.tsx'
import { linesIn } from './highlight.tsx'

const LINES_AROUND = 300

interface Props {
  source: SourceText
  /** It is scrolled to at first. */
  line: number
  isMarked: boolean
}

export function Listing({ source, line, isMarked }: Props): VNode {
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
    const current = listing.querySelector<HTMLElement>(`[data-line="${line}"]`)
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
            aria-current={(isMarked && number === line) || undefined}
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
