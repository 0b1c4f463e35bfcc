import { plural } from '@unplugin-sage/core/diagnostics'
import type { RecordingState } from '@unplugin-sage/core/observe'
import type { ComponentChildren, VNode } from 'preact'
import { useEffect, useMemo, useState } from 'preact/hooks'
import { signal } from '@preact/signals'
import { lookUp } from '../state/lookups.ts'
import { recording } from '../state/recording.ts'
import { Empty, formatCount } from '../ui/blocks.tsx'
import { Icon } from '../ui/icon.tsx'
import { Findings } from './findings.tsx'
import { TreeView } from './tree-view.tsx'
import { CallTree, type TreeCall, type TreeFinding } from './tree.ts'

type LiveCall = TreeCall & { readonly isOpen: boolean }

// These outlive a visit to one of the calls' pages.
const state = signal<RecordingState>()
const selectedKey = signal<string>()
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
    return call && (() => select(call))
  }

  return (
    <>
      <div class="toolbar">
        {children}
        <PauseButton />
        {selected && (
          <button type="button" class="text-button" onClick={() => (selectedKey.value = undefined)}>
            Follow the latest
          </button>
        )}
        <span class="spacer" />
        {shown && <span class="dim tally">{tallyOf(shown)}</span>}
      </div>
      {shown && shown.checkedCalls + shown.findings.length > 0 ? (
        <div class="trace">
          <TreeView
            tree={tree}
            selected={selected}
            onSelect={select}
            phaseOf={({ isOpen }) => (isOpen ? 'running' : 'ended')}
          />
          <Findings
            findings={shown.findings}
            current={selected?.findings ?? []}
            selected={selected}
            revealerOf={revealerOf}
          />
        </div>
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

/** One request at a time, so that a busy app cannot starve the view or overtake it. */
function useLatestState(): void {
  const [answered, setAnswered] = useState<unknown>()
  const [isAsking, setAsking] = useState(false)
  const latest = recording.value

  useEffect(() => {
    if (isPaused.value || isAsking || answered === latest) return
    setAsking(true)
    void lookUp('recording', {}).then((answer) => {
      if (answer && !isPaused.value) state.value = answer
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
      {isPaused.value ? 'Resume' : 'Pause'}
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
