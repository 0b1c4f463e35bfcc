import { plural } from '@unplugin-sage/core/diagnostics'
import type { Model } from '@unplugin-sage/core/model'
import type { VNode } from 'preact'
import { modelDiagram, structureDiagram } from '../../shared/diagram/structure.ts'
import { cratesOf } from '../../shared/units.ts'
import { DiagramView } from '../diagram/diagram-view.tsx'
import { Coverage } from '../problems/coverage.tsx'
import { ProblemList } from '../problems/problem.tsx'
import { Results } from '../problems/results.tsx'
import { ProhibitionRows } from '../sections/clauses.tsx'
import { UnitRows } from '../sections/contents.tsx'
import { model, project } from '../state/project.ts'
import { Empty, Section } from '../ui/blocks.tsx'

const MOST_NODES = 100

export function Overview(): VNode {
  const crates = cratesOf(model.value)
  if (crates.length === 0) return <NoModel />

  // One crate alone would be one box.
  const [{ root, modules }] = crates
  const diagram =
    crates.length === 1 && modules.size > 0
      ? structureDiagram(model.value, root, MOST_NODES)
      : modelDiagram(model.value, MOST_NODES)
  const prohibitions = model.value.operations.flatMap(({ forbids }) => forbids)
  return (
    <article class="page">
      <header class="page-header">
        <div>
          <h1>{project.value!.name}</h1>
          <p class="dim">{census(model.value)}</p>
        </div>
        <Results />
      </header>
      <Coverage />
      <DiagramView diagram={diagram} />
      <Section title="Crates" count={crates.length}>
        <UnitRows units={crates.map(({ root }) => root)} />
      </Section>
      {prohibitions.length > 0 && (
        <Section title="Prohibitions" count={prohibitions.length}>
          <ProhibitionRows clauses={prohibitions} />
        </Section>
      )}
    </article>
  )
}

function census({ crates, modules, operations }: Model): string {
  const declarations = modules.reduce((sum, module) => sum + module.declarations.size, 0)
  return [
    plural(crates.size, 'crate'),
    plural(modules.filter(({ kind }) => kind === 'module').length, 'module'),
    plural(declarations, 'declaration'),
    plural(operations.length, 'operation'),
  ].join(' · ')
}

function NoModel(): VNode {
  return (
    <article class="page">
      <Empty icon="leaf" title="No model to show yet">
        <p>This page fills in as soon as there is a crate to read.</p>
      </Empty>
      <ProblemList problems={project.value!.problems} />
    </article>
  )
}
