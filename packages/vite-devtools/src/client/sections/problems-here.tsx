import { isModule, sourceOf, type Unit } from '@unplugin-sage/core/model'
import type { VNode } from 'preact'
import type { Problem } from '../../shared/protocol.ts'
import { Excused } from '../problems/excused.tsx'
import { ProblemList } from '../problems/problem.tsx'
import { modelState, project } from '../state/project.ts'
import { Section } from '../ui/blocks.tsx'
import type { SectionProps } from './props.ts'

export function ProblemsHere({ unit }: SectionProps): VNode | null {
  // Their lines count in other text than a stale model's, and its page should hold still.
  if (modelState.value === 'stale') return null

  const [problems, excused] = [project.value!.problems, project.value!.excused.problems].map(
    (all) => all.filter((problem) => concerns(problem, unit)),
  )
  return (
    <>
      {problems.length > 0 && (
        <Section title="Problems" count={problems.length}>
          <ProblemList problems={problems} />
        </Section>
      )}
      <Excused problems={excused} total={excused.length} first={3} />
    </>
  )
}

function concerns({ frame, path, unit: holder }: Problem, unit: Unit): boolean {
  if (path[0] === unit.id || `${holder}::`.startsWith(`${unit.id}::`)) return true
  const source = sourceOf(unit)
  if (frame?.file !== source.file) return false
  if (isModule(unit)) return true

  const { line, endLine } = source.place(unit.node)
  return frame.line >= line && frame.line <= endLine
}
