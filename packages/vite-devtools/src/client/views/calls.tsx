import { plural } from '@unplugin-sage/core/diagnostics'
import { findOperation, type Operation } from '@unplugin-sage/core/model'
import type { VNode } from 'preact'
import type { SourceFunction } from '../../shared/code.ts'
import { type CallOptions, DEFAULT_DEPTH, DIRECTIONS } from '../../shared/diagram/around.ts'
import { callDiagram } from '../../shared/diagram/calls.ts'
import { MOST_CALL_NODES } from '../../shared/functions/lookups.ts'
import { qualifierOf, shortNameOf } from '../../shared/units.ts'
import { DiagramView } from '../diagram/diagram-view.tsx'
import { FunctionPicker } from '../search/function-picker.tsx'
import { UnparsedCaveat } from '../sections/unparsed.tsx'
import { useLookup } from '../state/lookups.ts'
import { model } from '../state/project.ts'
import { go, hrefWith, param, route, unitHref } from '../state/router.ts'
import { Caveat, Choice, Empty } from '../ui/blocks.tsx'
import { sourceHref } from '../ui/place.tsx'
import { KindMark, UnitLink } from '../ui/unit-link.tsx'

const DEPTHS = [1, 2, 3, 4, 8]
const MOST_SUGGESTIONS = 6
const DIRECTION_LABELS = { both: 'Both', callees: 'Callees', callers: 'Callers' }

/** The id of the operation or the function that the page on screen is about, if there is one. */
export function functionInView(): string | undefined {
  return (
    param('of') ?? param('from') ?? param('to') ?? findOperation(model.value, route.value.path)?.id
  )
}

export function CallsView(): VNode {
  const id = param('of')
  const operation = findOperation(model.value, id ?? '')
  const isPermitted = operation !== undefined && param('by') !== 'code'
  const depth = Math.max(1, parseInt(param('depth') ?? '') || DEFAULT_DEPTH)
  const direction = DIRECTIONS.find((one) => one === param('direction')) ?? 'both'
  const options = { depth, direction, limit: MOST_CALL_NODES }

  return (
    <div class="workbench">
      <div class="toolbar">
        <FunctionPicker label="Function" value={id} onPick={(of) => go(hrefWith({ of }))} />
        <div class="labelled">
          <span class="dim">Depth</span>
          <Choice
            label="Depth"
            options={DEPTHS.map((one) => ({
              text: String(one),
              href: hrefWith({ depth: one }),
              isChosen: one === depth,
            }))}
          />
        </div>
        <Choice
          label="Direction"
          options={DIRECTIONS.map((one) => ({
            text: DIRECTION_LABELS[one],
            href: hrefWith({ direction: one }),
            isChosen: one === direction,
          }))}
        />
        {operation && (
          <a class="button" href={hrefWith({ by: isPermitted ? 'code' : undefined })}>
            {isPermitted ? 'Show written calls' : 'Show permitted calls'}
          </a>
        )}
        <span class="spacer" />
        {operation && <UnitLink unit={operation} />}
      </div>
      {!id && <Suggestions title="Draw the calls around a function" />}
      {id && !isPermitted && <WrittenCalls id={id} options={options} isOperation={!!operation} />}
      {isPermitted && (
        <DiagramView
          fills
          diagram={callDiagram(model.value, operation, options)}
          hrefOf={(unit) => (unit === operation ? unitHref(unit) : hrefWith({ of: unit.id }))}
        />
      )}
    </div>
  )
}

function WrittenCalls(props: { id: string; options: CallOptions; isOperation: boolean }): VNode {
  const { id, options, isOperation } = props
  const { depth, direction } = options
  const calls = useLookup('calls', { of: id, depth: String(depth), direction })
  if (calls === undefined) return <Empty icon="calls" title="Reading the code…" />
  if (calls === null) {
    return (
      <Suggestions
        title={isOperation ? `No code is known for ${id}` : `There is no function ${id}`}
      />
    )
  }

  const { diagram, undrawn, unparsed, isCurrent } = calls
  function hrefOf(one: SourceFunction): string {
    const isFocus = one.id === id || one.unit === id
    const source = isFocus && sourceHref(one.file, one.line, isCurrent)
    return source || hrefWith({ of: one.unit ?? one.id, by: 'code' })
  }
  return (
    <>
      <DiagramView fills diagram={diagram} hrefOf={hrefOf} />
      {undrawn > 0 && (
        <Caveat>Not drawn: {plural(undrawn, 'call')} here whose target is unknown.</Caveat>
      )}
      <UnparsedCaveat files={unparsed} isCurrent={isCurrent}>
        so calls may be missing here.
      </UnparsedCaveat>
    </>
  )
}

function Suggestions({ title }: { title: string }): VNode {
  const operations = busiest(model.value.operations)
  const functions = useLookup('functions', operations.length > 0 ? undefined : { query: '' })
  const starts = [...operations, ...(functions ?? [])].slice(0, MOST_SUGGESTIONS)
  return (
    <Empty icon="calls" title={title}>
      <p>Choose one above{starts.length > 0 && ', or start from one that calls many'}.</p>
      <div class="suggestions">
        {starts.map((one) => (
          <a key={one.id} class="button" href={hrefWith({ of: one.id })} title={one.id}>
            <KindMark kind={one.kind} />
            {one.kind === 'function' ? one.name : qualifierOf(model.value, one) + shortNameOf(one)}
          </a>
        ))}
      </div>
    </Empty>
  )
}

function busiest(operations: readonly Operation[]): Operation[] {
  return operations
    .toSorted((a, b) => b.invokes.length - a.invokes.length)
    .slice(0, MOST_SUGGESTIONS)
}
