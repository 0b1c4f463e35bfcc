import {
  type CallClause,
  indexPermissions,
  indexProhibitions,
  isClass,
  isOperation,
  methodsOf,
  type Unit,
} from '@unplugin-sage/core/model'
import type { VNode } from 'preact'
import { model } from '../state/project.ts'
import { viewHref } from '../state/router.ts'
import { Rows, Section } from '../ui/blocks.tsx'
import { UnitLink } from '../ui/unit-link.tsx'
import { ClauseLink, ProhibitionRows } from './clauses.tsx'
import type { SectionProps } from './props.ts'

/** The clauses that cover an operation, or any method that can be called on a class. */
function clausesOn(
  unit: Unit,
  index: ReturnType<typeof indexPermissions>,
): CallClause[] | undefined {
  if (isOperation(unit)) return index.covering(unit)
  if (!isClass(unit)) return undefined

  const covering = index.search()
  // A clause that names an inherited method on a sibling is no call on this class.
  const isInLine = ({ targets: { owner } }: CallClause): boolean =>
    owner.rank <= unit.lastDescendant && unit.rank <= owner.lastDescendant
  return [...methodsOf(unit).values()].flatMap(covering).filter(isInLine)
}

export function Callers({ unit }: SectionProps): VNode | null {
  const all = clausesOn(unit, indexPermissions(model.value))
  if (!all) return null

  const clauses = all.filter(({ declaredBy }) => declaredBy.owner !== unit)
  const reach = isOperation(unit) && (
    <a href={viewHref('reach', { to: unit.id })}>What can reach it?</a>
  )
  return (
    <Section title="Who may call it" count={clauses.length} aside={reach}>
      {clauses.length === 0 ? (
        <p class="dim">
          {isOperation(unit)
            ? 'No envelope permits a call to it.'
            : 'No envelope outside it permits a call to its methods.'}
        </p>
      ) : (
        <Rows items={clauses}>
          {(clause) => (
            <>
              <UnitLink unit={clause.declaredBy} show="id" />
              {clause.targets.declaration !== unit && (
                <>
                  <span class="dim">{isOperation(unit) ? 'through' : 'may call'}</span>
                  <UnitLink unit={clause.targets.declaration} />
                </>
              )}
              {clause.sameReceiver && <span class="tag">same receiver</span>}
              <ClauseLink clause={clause} />
            </>
          )}
        </Rows>
      )}
    </Section>
  )
}

export function Protection({ unit }: SectionProps): VNode | null {
  const clauses = clausesOn(unit, indexProhibitions(model.value))
  if (!clauses) return null
  return (
    <Section title="Protected by" count={clauses.length}>
      {clauses.length > 0 ? (
        <ProhibitionRows clauses={clauses} />
      ) : (
        <p class="dim">No prohibition covers it.</p>
      )}
    </Section>
  )
}
