import { plural } from '@unplugin-sage/core/diagnostics'
import { findOperation, type Operation, type Step } from '@unplugin-sage/core/model'
import type { ComponentChildren, VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import { findReach } from '../../shared/reach.ts'
import { OperationPicker } from '../search/operation-picker.tsx'
import { ClauseLink, ClauseText, ProhibitionRows } from '../sections/clauses.tsx'
import { model, project } from '../state/project.ts'
import { go, hrefWith, param, viewHref } from '../state/router.ts'
import { Empty, Rows, Section } from '../ui/blocks.tsx'
import { Icon, IconButton, type IconName } from '../ui/icon.tsx'
import { UnitLink } from '../ui/unit-link.tsx'

export function ReachView(): VNode {
  const ids = [param('from'), param('to')]
  const [from, to] = ids.map((id) => findOperation(model.value, id ?? ''))
  const unknown = ids.find((id) => id && !findOperation(model.value, id))

  return (
    <div class="workbench">
      <div class="toolbar">
        <div class="labelled grows">
          <strong>Can</strong>
          <OperationPicker
            label="From"
            value={ids[0]}
            onPick={(id) => go(hrefWith({ from: id }))}
          />
        </div>
        <div class="labelled grows">
          <strong>reach</strong>
          <OperationPicker label="To" value={ids[1]} onPick={(id) => go(hrefWith({ to: id }))} />
        </div>
        <IconButton
          icon="swap"
          label="Swap the two"
          onClick={() => go(hrefWith({ from: ids[1], to: ids[0] }))}
        />
      </div>
      {from && to ? (
        <Answer from={from} to={to} />
      ) : (
        <Empty
          icon="reach"
          title={unknown ? `There is no operation ${unknown}` : 'Can one operation reach another?'}
        >
          <p>Choose two, to see the shortest chain of permitted calls, or what forbids one.</p>
        </Empty>
      )}
    </div>
  )
}

function Answer({ from, to }: { from: Operation; to: Operation }): VNode {
  const { path, forbiddenBy, wouldBreak } = useMemo(
    () => findReach(model.value, from, to),
    [from, to],
  )
  const isGuarded = forbiddenBy.length + wouldBreak.length > 0

  return (
    <article class="page">
      {path && <PathVerdict path={path} from={from} to={to} />}
      {!path && isGuarded && (
        <Verdict tone="failed" icon="forbidden" title="No">
          No chain of permitted calls leads there, and a call would break a prohibition.
        </Verdict>
      )}
      {!path && !isGuarded && (
        <Verdict tone="skipped" icon="skipped" title="No">
          No chain of permitted calls leads there, though no clause forbids one.
        </Verdict>
      )}
      {path ? <Path path={path} /> : <Doubts />}
      {forbiddenBy.length > 0 && (
        <Section title="Forbidden by" count={forbiddenBy.length}>
          <ProhibitionRows clauses={forbiddenBy} />
        </Section>
      )}
      {wouldBreak.length > 0 && (
        <Section
          title={`Such a call would ${forbiddenBy.length > 0 ? 'also ' : ''}break`}
          count={wouldBreak.length}
        >
          <ProhibitionRows clauses={wouldBreak} />
        </Section>
      )}
    </article>
  )
}

/** The answer is the model's, and the code is not known to keep the model everywhere. */
function Doubts(): VNode | null {
  const { coverage, results } = project.value!
  const undecided = coverage?.undecidedCalls ?? 0
  if (undecided === 0 && results.calls !== 'failed') return null

  const calls = undecided > 0 ? plural(undecided, 'undecided call') : 'undeclared calls'
  return (
    <p class="dim">
      That is what the model permits. The code has <a href={viewHref('problems')}>{calls}</a>, which
      may lead there.
    </p>
  )
}

function PathVerdict({
  path,
  from,
  to,
}: {
  path: readonly Step[]
  from: Operation
  to: Operation
}): VNode {
  const isExact = path[0].clause.declaredBy === from && path.at(-1)!.callee === to
  return (
    <Verdict tone="passed" icon="passed" title={isExact ? 'Yes' : 'Only through an override'}>
      The shortest path takes {plural(path.length, 'call')}.
    </Verdict>
  )
}

interface VerdictProps {
  tone: string
  icon: IconName
  title: string
  children: ComponentChildren
}

function Verdict({ tone, icon, title, children }: VerdictProps): VNode {
  return (
    <p class={`verdict ${tone}`} role="status">
      <Icon name={icon} />
      <strong>{title}</strong>
      <span>{children}</span>
    </p>
  )
}

function Path({ path }: { path: readonly Step[] }): VNode {
  return (
    <section aria-label="Path">
      <UnitLink unit={path[0].clause.declaredBy} show="id" />
      <Rows class="steps" items={path} first={50}>
        {({ clause, callee }) => (
          <>
            <div class="step">
              <ClauseText clause={clause} />
              {callee !== clause.targets.declaration && <span class="tag">override</span>}
              <ClauseLink clause={clause} />
            </div>
            <UnitLink unit={callee} show="id" />
          </>
        )}
      </Rows>
    </section>
  )
}
