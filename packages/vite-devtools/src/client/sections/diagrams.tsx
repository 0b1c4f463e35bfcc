import { isOperation } from '@unplugin-sage/core/model'
import type { VNode } from 'preact'
import { callDiagram } from '../../shared/diagram/calls.ts'
import { structureDiagram } from '../../shared/diagram/structure.ts'
import { DiagramView } from '../diagram/diagram-view.tsx'
import { model } from '../state/project.ts'
import { viewHref } from '../state/router.ts'
import { Section } from '../ui/blocks.tsx'
import type { SectionProps } from './props.ts'

const MOST_NODES = 40

export function Structure({ unit }: SectionProps): VNode | null {
  if (isOperation(unit)) return null
  const diagram = structureDiagram(model.value, unit, MOST_NODES)
  if (diagram.edges.length === 0) return null
  return (
    <Section title="Diagram">
      <DiagramView diagram={diagram} />
    </Section>
  )
}

export function CallsAround({ unit }: SectionProps): VNode | null {
  if (!isOperation(unit)) return null
  const diagram = callDiagram(model.value, unit, { depth: 1, direction: 'both', limit: MOST_NODES })
  if (diagram.edges.length === 0) return null
  return (
    <Section title="Calls" aside={<a href={viewHref('calls', { of: unit.id })}>Go deeper</a>}>
      <DiagramView diagram={diagram} />
    </Section>
  )
}
