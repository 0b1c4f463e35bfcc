import { findOperation, findUnit, isOperation, type Unit } from '@unplugin-sage/core/model'
import type { VNode } from 'preact'
import { qualifierOf, shortNameOf } from '../../shared/units.ts'
import { model } from '../state/project.ts'
import { unitHref } from '../state/router.ts'

export type Kind = Unit['kind'] | 'boundary' | 'part' | 'function'

export const KIND_LETTERS: Readonly<Record<Kind, string>> = {
  crate: '$',
  module: 'M',
  class: 'C',
  context: 'X',
  struct: 'S',
  enum: 'E',
  type: 'T',
  query: 'Q',
  fn: 'F',
  boundary: 'B',
  part: 'P',
  function: 'ƒ',
}

export function KindMark({ kind }: { kind: Kind }): VNode {
  return <span class={`kind kind-${kind}`} data-letter={KIND_LETTERS[kind]} title={kind} />
}

/** The id, up to where `shortNameOf` begins. */
export function homeOf(unit: Unit): string {
  return unit.id.slice(0, -shortNameOf(unit).length)
}

interface Props {
  unit: Unit
  /** `name` is the last part alone, `short` adds a method's class, `crate` that too, and `id` is all. */
  show?: 'name' | 'short' | 'crate' | 'id'
}

export function UnitLink({ unit, show = 'short' }: Props): VNode {
  const isAbstract = isOperation(unit) && unit.abstract
  const qualifier = qualifierOf(model.value, unit)
  return (
    <a class="unit-link" href={unitHref(unit)} title={unit.id}>
      <KindMark kind={unit.kind} />
      <span class={isAbstract ? 'abstract' : undefined}>
        {show === 'id' && <span class="dim">{homeOf(unit)}</span>}
        {show === 'short' && qualifier && <span class="dim">{qualifier}</span>}
        {show === 'crate' && (
          <span class="dim">
            {unit.id.split('::', 1)} · {qualifier}
          </span>
        )}
        {show === 'name' ? unit.name : shortNameOf(unit)}
      </span>
    </a>
  )
}

/** For an id from outside the model on screen, which may lack it. */
export function IdLink({ id }: { id: string }): VNode {
  const unit = findOperation(model.value, id) ?? findUnit(model.value, id)
  return unit ? <UnitLink unit={unit} /> : <code>{id}</code>
}
