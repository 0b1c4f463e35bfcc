import { plural } from '@unplugin-sage/core/diagnostics'
import type { Model } from '@unplugin-sage/core/model'
import type { RecordingState } from '@unplugin-sage/core/observe'
import type { ComponentChildren, VNode } from 'preact'
import { useEffect, useMemo, useState } from 'preact/hooks'
import { signal } from '@preact/signals'
import { CLEAR_PATH } from '../../shared/protocol.ts'
import { lookUp, request, round } from '../state/lookups.ts'
import { model } from '../state/project.ts'
import { recording } from '../state/recording.ts'
import { Caveat, Empty, formatCount } from '../ui/blocks.tsx'
import { Icon } from '../ui/icon.tsx'
import { Findings } from './findings.tsx'
import { Panes, showCalls } from './panes.tsx'
import { TreeView } from './tree-view.tsx'
import { CallTree, type TreeCall, type TreeFinding } from './tree.ts'

type LiveCall = TreeCall & { readonly isOpen: boolean }

// These outlive a visit to one of the calls' pages.
const state = signal<RecordingState & { checkedBy: Model }>()
const selectedKey = signal<string>()
const closed = signal<ReadonlySet<string>>(new Set())
const isPaused = signal(false)

/** `children` begin the toolbar. */
export function LiveCalls({ children }: { children: ComponentChildren }): VNode {
  useLatestState()
  const shown = state.value
  const tree = useMemo(() => treeOf(shown), [shown])
  const selected = tree.find(selectedKey.value)
  const select = (call: LiveCall): void => void (selectedKey.value = call.key)

  function revealerOf(finding: TreeFinding): (() => void) | undefined {
    const call = tree.calls.findLast(({ findings }) => findings.includes(finding))
    return call && (() => show(call.key))
  }

  return (
    <>
      <div class="toolbar">
        {children}
        <PauseButton />
        <button type="button" class="button" title="Forget the calls and findings" onClick={clear}>
          <Icon name="close" />
          <span>Clear</span>
        </button>
        {selected && (
          <button type="button" class="text-button" onClick={() => show(undefined)}>
            Follow the latest
          </button>
        )}
        <span class="spacer" />
        {shown && <span class="dim tally">{tallyOf(shown)}</span>}
      </div>
      {isPaused.value && shown && shown.checkedBy !== model.value && (
        <Caveat>
          The model has changed since the pause. These calls were held to the older one.
        </Caveat>
      )}
      {shown && shown.checkedCalls + shown.findings.length > 0 ? (
        <Panes findings={shown.findings.length}>
          <TreeView
            tree={tree}
            closed={closed}
            selected={selected}
            onSelect={select}
            phaseOf={({ isOpen }) => (isOpen ? 'running' : 'ended')}
          />
          <Findings
            findings={shown.findings}
            checkedBy={shown.checkedBy}
            current={selected?.findings ?? []}
            selected={selected}
            revealerOf={revealerOf}
          />
        </Panes>
      ) : (
        <Empty icon="trace" title="No calls yet">
          <p>
            Use the app, and the calls of its annotated functions appear here, unless{' '}
            <code>instrument</code> is off.
          </p>
        </Empty>
      )}
    </>
  )
}

function show(key: string | undefined): void {
  selectedKey.value = key
  showCalls()
}

function clear(): void {
  isPaused.value = false
  closed.value = new Set()
  void request(CLEAR_PATH, { method: 'POST' }, (response) => response.text())
}

/** One request at a time, so that a busy app cannot starve the view or overtake it. */
function useLatestState(): void {
  const [answered, setAnswered] = useState<unknown>()
  const [isAsking, setAsking] = useState(false)
  const latest = useMemo(() => ({}), [recording.value, round.value])

  useEffect(() => {
    if (isPaused.value || isAsking || answered === latest) return
    setAsking(true)
    void lookUp('recording', {}).then((answer) => {
      if (answer && !isPaused.value) state.value = { ...answer, checkedBy: model.value }
      if (!isPaused.value) setAnswered(latest)
      setAsking(false)
    })
  }, [latest, isAsking, isPaused.value])
}

function PauseButton(): VNode {
  return (
    <button
      type="button"
      class="button"
      title="The app is still checked while the view holds still"
      onClick={() => (isPaused.value = !isPaused.value)}
    >
      <Icon name={isPaused.value ? 'play' : 'pause'} />
      <span>{isPaused.value ? 'Resume' : 'Pause'}</span>
    </button>
  )
}

function treeOf(recorded: RecordingState | undefined): CallTree<LiveCall> {
  const findings = new Map(recorded?.findings.map((finding) => [finding.id, finding]))
  const calls = (recorded?.calls ?? []).map((call) => ({
    ...call,
    key: `${call.run} ${call.id}`,
    parentKey: call.parent === null ? undefined : `${call.run} ${call.parent}`,
    findings: call.findings.flatMap((id) => findings.get(id) ?? []),
  }))
  return new CallTree(calls)
}

function tallyOf({ checkedCalls, droppedCalls, droppedFindings }: RecordingState): string {
  return [
    `${plural(checkedCalls, 'call')} checked`,
    droppedCalls > 0 && `${formatCount(droppedCalls)} of them not kept`,
    droppedFindings > 0 && `${plural(droppedFindings, 'finding')} not kept`,
  ]
    .filter(Boolean)
    .join(' · ')
}
