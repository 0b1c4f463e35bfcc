import { findOperation } from '@unplugin-sage/core/model'
import type { VNode } from 'preact'
import { Answer } from '../reach/answer.tsx'
import { Others } from '../reach/others.tsx'
import { FunctionPicker } from '../search/function-picker.tsx'
import { failure, useLookup } from '../state/lookups.ts'
import { model } from '../state/project.ts'
import { go, hrefWith, param } from '../state/router.ts'
import { Empty } from '../ui/blocks.tsx'
import { IconButton } from '../ui/icon.tsx'

export function ReachView(): VNode {
  const [from = '', to = ''] = [param('from'), param('to')]
  return (
    <div class="workbench">
      <div class="toolbar">
        <div class="labelled grows">
          <strong>Can</strong>
          <FunctionPicker label="From" value={from} onPick={(id) => go(hrefWith({ from: id }))} />
        </div>
        <div class="labelled grows">
          <strong>reach</strong>
          <FunctionPicker label="To" value={to} onPick={(id) => go(hrefWith({ to: id }))} />
          <IconButton
            icon="swap"
            label="Swap the two"
            onClick={() => go(hrefWith({ from: to, to: from }))}
          />
        </div>
      </div>
      {from || to ? (
        <Question from={from} to={to} />
      ) : (
        <Empty icon="reach" title="Can one function reach another?">
          <p>
            Choose two, to see the shortest chain of calls, or what forbids one. Choose one, to see
            all that it can reach, or that can reach it.
          </p>
        </Empty>
      )}
    </div>
  )
}

function Question(ends: Record<'from' | 'to', string>): VNode {
  const { from, to } = ends
  const answer = useLookup('reach', { from, to })
  // The model's answer alone could be the opposite of the code's.
  if (answer === undefined && !failure.value) {
    return <Empty icon="reach" title="Searching the code…" />
  }

  const code = answer ?? null
  const unknown = (['from', 'to'] as const).find(
    (end) => ends[end] && !findOperation(model.value, ends[end]) && !code?.[end].length,
  )
  if (unknown) return <NoSuchFunction id={ends[unknown]} hasCode={code !== null} />
  if (from && to) return <Answer ends={{ from, to }} code={code} />
  return <Others end={from ? 'from' : 'to'} id={from || to} code={code} />
}

function NoSuchFunction({ id, hasCode }: { id: string; hasCode: boolean }): VNode {
  return (
    <Empty icon="search" title={`There is no ${hasCode ? 'function' : 'operation'} ${id}`}>
      <p>
        {hasCode
          ? 'It may have been renamed or removed, or its file may not parse.'
          : 'This page does not have the code, so it knows no other functions.'}
      </p>
    </Empty>
  )
}
