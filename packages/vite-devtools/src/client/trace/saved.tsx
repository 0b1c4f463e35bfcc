import { signal } from '@preact/signals'
import type { TraceEvent } from '@unplugin-sage/core/observe'
import type { ComponentChildren, VNode } from 'preact'
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks'
import { round } from '../state/lookups.ts'
import { model } from '../state/project.ts'
import { Empty, formatCount } from '../ui/blocks.tsx'
import { IconButton } from '../ui/icon.tsx'
import { Message } from '../ui/prose.tsx'
import { isTextField } from '../ui/text-field.ts'
import { Findings } from './findings.tsx'
import { Panes, showCalls } from './panes.tsx'
import { replay, type Replayed, type SavedCall } from './replay.ts'
import { readTraceFile, type TraceFile } from './trace-file.ts'
import { type Phase, TreeView } from './tree-view.tsx'
import type { TreeFinding } from './tree.ts'

const VERBS = new Set(['enter', 'exit', 'create', 'gap'])

/** It is read in the page, and sent nowhere. */
export const traceFile = signal<TraceFile>()
const replayed = signal<Replayed>()
const position = signal(0)
const closed = signal<ReadonlySet<string>>(new Set())

export async function openTrace(file: File): Promise<void> {
  const opened = await readTraceFile(file)
  replayed.value = undefined
  position.value = 0
  closed.value = new Set()
  traceFile.value = opened
}

/** `children` begin the toolbar. */
export function SavedTrace(props: { file: TraceFile; children: ComponentChildren }): VNode {
  const { file, children } = props
  useEffect(() => {
    if (!('text' in file)) return
    let isWanted = true
    void replay(file.text, model.value).then((result) => isWanted && (replayed.value = result))
    return () => (isWanted = false)
  }, [file, round.value])

  const trace = replayed.value
  if (trace && trace.steps.length > 0) return <Stepper trace={trace}>{children}</Stepper>

  const [first] = trace?.findings ?? []
  const why = 'refusal' in file ? file.refusal : first && `Line ${first.line}: ${first.message}`
  return (
    <>
      <div class="toolbar">{children}</div>
      <Empty
        icon={why ? 'error' : 'trace'}
        title={why ? `${file.name} has no calls to show` : 'Checking…'}
      >
        {why && (
          <p>
            <Message text={why} />
          </p>
        )}
      </Empty>
    </>
  )
}

function Stepper({ trace, children }: { trace: Replayed; children: ComponentChildren }): VNode {
  const { steps, tree, findings, checkedBy } = trace
  const slider = useRef<HTMLInputElement>(null)
  const at = Math.min(position.value, steps.length - 1)
  const { line, event, call } = steps[at]
  const goTo = (step: number): void =>
    void (position.value = Math.max(0, Math.min(steps.length - 1, step)))

  const goToFinding = (finding: TreeFinding | undefined): void => {
    if (finding) goTo(steps.findLastIndex((step) => step.line <= finding.line!))
  }
  const earlier = findings.findLast((finding) => finding.line < line)
  const later = at < steps.length - 1 ? findings.find((finding) => finding.line > line) : undefined
  useKeys({
    ',': () => goTo(position.value - 1),
    '.': () => goTo(position.value + 1),
    p: () => goToFinding(earlier),
    n: () => goToFinding(later),
  })
  useLayoutEffect(() => slider.current!.focus(), [])

  function reveal(finding: TreeFinding): void {
    goToFinding(finding)
    showCalls()
  }

  function phaseOf({ enteredAt, exitedAt }: SavedCall): Phase {
    if (enteredAt > at) return 'ahead'
    return exitedAt > at ? 'running' : 'ended'
  }

  return (
    <>
      <div class="toolbar">
        {children}
        <div class="stepper">
          <IconButton icon="left" label="Previous step (,)" onClick={() => goTo(at - 1)} />
          <input
            ref={slider}
            type="range"
            aria-label="Step"
            min={1}
            max={steps.length}
            value={at + 1}
            onInput={({ currentTarget }) => goTo(currentTarget.valueAsNumber - 1)}
          />
          <IconButton icon="right" label="Next step (.)" onClick={() => goTo(at + 1)} />
          <IconButton
            icon="warning"
            label="Next finding (n)"
            disabled={!later}
            onClick={() => goToFinding(later)}
          />
        </div>
        <output class="dim tally">
          Step {formatCount(at + 1)} of {formatCount(steps.length)}: {verbOf(event)}
        </output>
      </div>
      <Panes findings={findings.length}>
        <TreeView
          tree={tree}
          closed={closed}
          selected={call}
          onSelect={(chosen) => chosen !== call && goTo(chosen.enteredAt)}
          phaseOf={phaseOf}
        />
        <Findings
          findings={findings}
          checkedBy={checkedBy}
          current={findings.filter((one) => one.line === line || (call && one.call === call.id))}
          selected={call}
          revealerOf={(one) => (one.call === undefined ? undefined : () => reveal(one))}
        />
      </Panes>
    </>
  )
}

/** A trace may write `null` for the keys of other kinds of event. */
function verbOf(event: TraceEvent): string {
  const [verb] = Object.entries(event).find(([key, value]) => VERBS.has(key) && value !== null)!
  return verb
}

/** They work wherever the focus is, short of a text field. */
function useKeys(actions: Record<string, () => void>): void {
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const { key, target, altKey, ctrlKey, metaKey } = event
      if (altKey || ctrlKey || metaKey || isTextField(target)) return
      if (Object.hasOwn(actions, key)) actions[key]()
    }
    addEventListener('keydown', onKeyDown)
    return () => removeEventListener('keydown', onKeyDown)
  })
}
