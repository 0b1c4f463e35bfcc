import { isModule, sourceOf, type Unit } from '@unplugin-sage/core/model'
import type { VNode } from 'preact'
import type { Problem } from '../../shared/protocol.ts'
import { ProblemList } from '../problems/problem.tsx'
import { modelState, project } from '../state/project.ts'
import { Section } from '../ui/blocks.tsx'
import type { SectionProps } from './props.ts'

export function ProblemsHere({ unit }: SectionProps): VNode | null {
  // Their lines count in other text than a stale model's, and its page should hold still.
  if (modelState.value === 'stale') return null

  const problems = project.value!.problems.filter((problem) => concerns(problem, unit))
  if (problems.length === 0) return null
  return (
    <Section title="Problems" count={problems.length}>
      <ProblemList problems={problems} />
    </Section>
  )
}

function concerns({ frame, path }: Problem, unit: Unit): boolean {
  if (path[0] === unit.id) return true
  const source = sourceOf(unit)
  if (frame?.file !== source.file) return false
  if (isModule(unit)) return true

  const { line, endLine } = source.place(unit.node)
  return frame.line >= line && frame.line <= endLine
}
