import { isModule, nameRangeOf, sourceOf, type Unit } from '@unplugin-sage/core/model'
import { Fragment, type VNode } from 'preact'
import { ancestorsOf } from '../../shared/units.ts'
import { Signature } from '../code/signature.tsx'
import { isUnit, search } from '../search/search.ts'
import { SECTIONS } from '../sections/index.ts'
import { model } from '../state/project.ts'
import { route, unitAt, unitHref } from '../state/router.ts'
import { Empty } from '../ui/blocks.tsx'
import { Icon } from '../ui/icon.tsx'
import { EditorButton, sourceHref } from '../ui/place.tsx'
import { LeadingProse } from '../ui/prose.tsx'
import { UnitLink } from '../ui/unit-link.tsx'

export function UnitPage(): VNode {
  const unit = unitAt(model.value, route.value)
  if (!unit) return <NotFound id={route.value.path} />

  return (
    <article class="page">
      <Heading unit={unit} />
      <div class="lead">
        {!isModule(unit) && <Signature unit={unit} />}
        <LeadingProse unit={unit} />
      </div>
      {SECTIONS.map((Part, at) => (
        <Part key={at} unit={unit} />
      ))}
    </article>
  )
}

function Heading({ unit }: { unit: Unit }): VNode {
  const place = sourceOf(unit).place(nameRangeOf(unit))
  return (
    <header class="page-header">
      <div class="title">
        <nav class="breadcrumb" aria-label="Breadcrumb">
          {ancestorsOf(unit).map((ancestor) => (
            <Fragment key={ancestor.kind}>
              <a href={unitHref(ancestor)}>{ancestor.name}</a>::
              <wbr />
            </Fragment>
          ))}
        </nav>
        <h1>{unit.name}</h1>
        <span class={`tag kind-${unit.kind}`}>{unit.kind}</span>
      </div>
      <div class="actions">
        <a
          class="button"
          href={sourceHref(place.file, place.line)}
          title={`${place.file}:${place.line}`}
        >
          <Icon name="code" />
          Source
        </a>
        <EditorButton place={place} />
      </div>
    </header>
  )
}

function NotFound({ id }: { id: string }): VNode {
  const similar = search(model.value, id.split('::').at(-1)!, isUnit).slice(0, 5)
  return (
    <Empty icon="search" title={`The model has no ${id}`}>
      <p>
        It may have been renamed or removed. <a href="#/">Go to the overview</a>
      </p>
      <div class="suggestions">
        {similar.map((unit) => (
          <UnitLink key={unitHref(unit)} unit={unit} show="id" />
        ))}
      </div>
    </Empty>
  )
}
