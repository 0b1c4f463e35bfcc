import { findOperation, type Operation, type Unit } from '@unplugin-sage/core/model'
import type { VNode } from 'preact'
import { callDiagram, DEFAULT_DEPTH, DIRECTIONS } from '../../shared/diagram/calls.ts'
import { DiagramView } from '../diagram/diagram-view.tsx'
import { OperationPicker } from '../search/operation-picker.tsx'
import { model } from '../state/project.ts'
import { go, hrefWith, param, route, unitHref } from '../state/router.ts'
import { Choice, Empty } from '../ui/blocks.tsx'
import { KindMark, UnitLink } from '../ui/unit-link.tsx'

const DEPTHS = [1, 2, 3, 4, 8]
const MOST_NODES = 60
const MOST_SUGGESTIONS = 6
const DIRECTION_LABELS = { both: 'Both', callees: 'Callees', callers: 'Callers' }

/** The id of the operation that the page on screen is about, if it is about one. */
export function operationInView(): string | undefined {
  return findOperation(model.value, param('of') ?? param('from') ?? route.value.path)?.id
}

export function CallsView(): VNode {
  const id = param('of')
  const focus = findOperation(model.value, id ?? '')
  const depth = Math.max(1, parseInt(param('depth') ?? '') || DEFAULT_DEPTH)
  const direction = DIRECTIONS.find((one) => one === param('direction')) ?? 'both'
  const hrefOf = (unit: Unit): string =>
    unit === focus ? unitHref(unit) : hrefWith({ of: unit.id })

  return (
    <div class="workbench">
      <div class="toolbar">
        <OperationPicker label="Operation" value={id} onPick={(of) => go(hrefWith({ of }))} />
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
        <span class="spacer" />
        {focus && <UnitLink unit={focus} />}
      </div>
      {focus ? (
        <DiagramView
          fills
          diagram={callDiagram(model.value, focus, { depth, direction, limit: MOST_NODES })}
          hrefOf={hrefOf}
        />
      ) : (
        <Empty
          icon="calls"
          title={id ? `There is no operation ${id}` : 'Draw the calls around an operation'}
        >
          <p>Choose one above, or start from one that may call many.</p>
          <div class="suggestions">
            {busiest(model.value.operations).map((operation) => (
              <a key={operation.id} class="button" href={hrefOf(operation)} title={operation.id}>
                <KindMark kind={operation.kind} />
                {operation.owner.name}::{operation.name}
              </a>
            ))}
          </div>
        </Empty>
      )}
    </div>
  )
}

function busiest(operations: readonly Operation[]): Operation[] {
  return operations
    .toSorted((a, b) => b.invokes.length - a.invokes.length)
    .slice(0, MOST_SUGGESTIONS)
}
