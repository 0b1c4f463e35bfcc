import { plural } from '@unplugin-sage/core/diagnostics'
import type { Crate, Model } from '@unplugin-sage/core/model'
import type { VNode } from 'preact'
import { modelDiagram, structureDiagram } from '../../shared/diagram/structure.ts'
import { cratesOf } from '../../shared/units.ts'
import { BoundaryList, PartList } from '../boundaries/lists.tsx'
import { DiagramView } from '../diagram/diagram-view.tsx'
import { Coverage } from '../problems/coverage.tsx'
import { ProblemList } from '../problems/problem.tsx'
import { Results } from '../problems/results.tsx'
import { ProhibitionRows } from '../sections/clauses.tsx'
import { UnitRows } from '../sections/contents.tsx'
import { hasBoundaries } from '../state/boundaries.ts'
import { hasNoModel, model, project } from '../state/project.ts'
import { viewHref } from '../state/router.ts'
import { Empty, Section } from '../ui/blocks.tsx'
import { lazy } from '../ui/lazy.tsx'

const MOST_NODES = 100

const MapPreview = lazy(async () => (await import('../map/pages.tsx')).Preview)

export function Overview(): VNode {
  const crates = cratesOf(model.value)
  if (hasNoModel.value && project.value!.hasCode) return <OnlyCode />
  if (crates.length === 0 && !hasBoundaries.value) return <NoModel />

  return (
    <article class="page">
      <header class="page-header">
        <div>
          <h1>{project.value!.name}</h1>
          <p class="dim">{census(model.value)}</p>
        </div>
        <Results />
      </header>
      {project.value!.hasCode && <MapSection />}
      <BoundaryList boundaries={[...model.value.boundaries.values()]} />
      {crates.length > 0 && <Coverage />}
      {crates.length > 0 ? (
        <Crates crates={crates} />
      ) : (
        <PartList parts={[...model.value.parts.values()]} />
      )}
    </article>
  )
}

function MapSection(): VNode {
  return (
    <Section title="Map" aside={<a href={viewHref('map')}>Explore it</a>}>
      <div class="map-preview">
        <MapPreview />
      </div>
    </Section>
  )
}

function OnlyCode(): VNode {
  return (
    <article class="page">
      <header class="page-header">
        <h1>{project.value!.name}</h1>
        <p class="dim">
          It has no rules yet. <code>sage init --boundaries</code> drafts those that it keeps today.
        </p>
      </header>
      <MapSection />
    </article>
  )
}

function Crates({ crates }: { crates: readonly Crate[] }): VNode {
  // One crate alone would be one box.
  const [{ root, modules }] = crates
  const diagram =
    crates.length === 1 && modules.size > 0
      ? structureDiagram(model.value, root, MOST_NODES)
      : modelDiagram(model.value, MOST_NODES)
  const prohibitions = model.value.operations.flatMap(({ forbids }) => forbids)
  return (
    <>
      <DiagramView diagram={diagram} />
      <Section title="Crates" count={crates.length}>
        <UnitRows units={crates.map(({ root }) => root)} />
      </Section>
      {prohibitions.length > 0 && (
        <Section title="Prohibitions" count={prohibitions.length}>
          <ProhibitionRows clauses={prohibitions} />
        </Section>
      )}
    </>
  )
}

function census({ crates, modules, operations, boundaries, parts }: Model): string {
  const declarations = modules.reduce((sum, module) => sum + module.declarations.size, 0)
  const ofCrates = [
    plural(crates.size, 'crate'),
    plural(modules.filter(({ kind }) => kind === 'module').length, 'module'),
    plural(declarations, 'declaration'),
    plural(operations.length, 'operation'),
  ]
  const ofBoundaries = [
    plural(boundaries.size, 'boundary', 'boundaries'),
    plural(parts.size, 'part'),
  ]
  return [...(crates.size > 0 ? ofCrates : []), ...(hasBoundaries.value ? ofBoundaries : [])].join(
    ' · ',
  )
}

function NoModel(): VNode {
  return (
    <article class="page">
      <Empty icon="leaf" title="No model to show yet">
        <p>This page fills in as soon as there is a boundary or a crate to read.</p>
      </Empty>
      <ProblemList problems={project.value!.problems} />
    </article>
  )
}
