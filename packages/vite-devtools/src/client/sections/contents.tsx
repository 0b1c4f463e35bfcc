import { isModule, type Unit } from '@unplugin-sage/core/model'
import type { VNode } from 'preact'
import { childrenOf, cratesOf, dependenciesOf, onlyForbids } from '../../shared/units.ts'
import { model } from '../state/project.ts'
import { Rows, Section } from '../ui/blocks.tsx'
import { Summary } from '../ui/prose.tsx'
import { UnitLink } from '../ui/unit-link.tsx'
import type { SectionProps } from './props.ts'

const NAMES_IN_SUMMARY = 20

export function UnitRows({ units }: { units: readonly Unit[] }): VNode {
  return (
    <Rows class="rows columns" items={units} first={60}>
      {(unit) => (
        <>
          <UnitLink unit={unit} />
          {unit.kind === 'module' ? (
            // A module has no prose of its own.
            <span class="summary">
              {[...unit.declarations.keys()].slice(0, NAMES_IN_SUMMARY).join(', ')}
            </span>
          ) : (
            <Summary unit={unit} />
          )}
        </>
      )}
    </Rows>
  )
}

/** Renders nothing for no units. */
export function UnitSection({
  title,
  units,
}: {
  title: string
  units: readonly Unit[]
}): VNode | null {
  if (units.length === 0) return null
  return (
    <Section title={title} count={units.length}>
      <UnitRows units={units} />
    </Section>
  )
}

const GROUPS: readonly [title: string, kinds: readonly Unit['kind'][]][] = [
  ['Modules', ['module']],
  ['Classes', ['class']],
  ['Contexts', ['context']],
  ['Types', ['struct', 'enum', 'type']],
]

export function Contents({ unit }: SectionProps): VNode | null {
  if (!isModule(unit)) return null
  const children = childrenOf(unit)
  return (
    <>
      {children.length === 0 && <p class="dim">It declares nothing.</p>}
      {GROUPS.map(([title, kinds]) => (
        <UnitSection
          key={title}
          title={title}
          units={children.filter(({ kind }) => kinds.includes(kind))}
        />
      ))}
    </>
  )
}

export function Dependencies({ unit }: SectionProps): VNode | null {
  if (unit.kind !== 'crate') return null
  const { crate } = unit
  const listing = cratesOf(model.value).filter(({ dependencies }) => dependencies.has(unit.name))
  const listed = dependenciesOf(crate)
  const groups = {
    'Depends on': listed.filter((other) => !onlyForbids(crate, other)),
    'Named only to forbid': listed.filter((other) => onlyForbids(crate, other)),
    'Needed by': listing.filter((other) => !onlyForbids(other, crate)),
    'Named only in the prohibitions of': listing.filter((other) => onlyForbids(other, crate)),
  }
  return (
    <>
      {Object.entries(groups).map(([title, crates]) => (
        <UnitSection key={title} title={title} units={crates.map(({ root }) => root)} />
      ))}
    </>
  )
}
