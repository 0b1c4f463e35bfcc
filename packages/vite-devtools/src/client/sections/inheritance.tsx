import { type Class, isClass, isOperation, type Operation } from '@unplugin-sage/core/model'
import type { VNode } from 'preact'
import { Rows, Section } from '../ui/blocks.tsx'
import { Summary } from '../ui/prose.tsx'
import { UnitLink } from '../ui/unit-link.tsx'
import type { SectionProps } from './props.ts'

const NEAREST_ANCESTORS = 8
const DEEPEST_INDENT = 10

export function Inheritance({ unit }: SectionProps): VNode | null {
  if (!isClass(unit)) return null
  return (
    <Family<Class>
      title="Inheritance"
      unit={unit}
      above={(one) => one.base}
      below={(one) => one.subclasses}
    />
  )
}

export function Overrides({ unit }: SectionProps): VNode | null {
  if (!isOperation(unit)) return null
  return (
    <Family<Operation>
      title="Overrides"
      unit={unit}
      above={(one) => one.overrides}
      below={(one) => one.overriders}
    />
  )
}

interface FamilyProps<Member> {
  title: string
  unit: Member
  above: (member: Member) => Member | undefined
  below: (member: Member) => readonly Member[]
}

/** The nearest ancestors, the unit itself and all its descendants, as an outline. */
function Family<Member extends Class | Operation>(props: FamilyProps<Member>): VNode | null {
  const { title, unit, above, below } = props
  const ancestors: Member[] = []
  let next = above(unit)
  for (; next && ancestors.length < NEAREST_ANCESTORS; next = above(next)) ancestors.unshift(next)

  const outline = ancestors.map((member, depth) => ({ member, depth }))
  const waiting = [{ member: unit, depth: ancestors.length }]
  for (let row = waiting.pop(); row; row = waiting.pop()) {
    outline.push(row)
    for (const member of below(row.member).toReversed()) {
      waiting.push({ member, depth: row.depth + 1 })
    }
  }
  if (outline.length === 1) return null

  return (
    <Section
      title={title}
      aside={
        next && (
          <span class="dim">
            goes on up to <UnitLink unit={next} />
          </span>
        )
      }
    >
      <Rows class="rows columns" items={outline}>
        {({ member, depth }) => (
          <>
            <span
              class="outline"
              style={{ '--depth': Math.min(depth, DEEPEST_INDENT) }}
              data-depth={depth}
              aria-current={member === unit || undefined}
            >
              <UnitLink unit={member} />
            </span>
            <Summary unit={member} />
          </>
        )}
      </Rows>
    </Section>
  )
}
