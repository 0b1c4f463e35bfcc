import type { Range } from '@unplugin-sage/core/diagnostics'
import {
  type CallClause,
  dispatchesOf,
  isOperation,
  type Module,
  type Operation,
  prohibitionsOf,
} from '@unplugin-sage/core/model'
import type { ComponentChildren, VNode } from 'preact'
import { CodeLine } from '../code/code-line.tsx'
import { indentOf, linesIn } from '../code/highlight.tsx'
import { TypeName } from '../code/signature.tsx'
import { model } from '../state/project.ts'
import { Rows, Section } from '../ui/blocks.tsx'
import { UnitLink } from '../ui/unit-link.tsx'
import type { SectionProps } from './props.ts'

export function Envelope({ unit }: SectionProps): VNode | null {
  if (!isOperation(unit) || !unit.node.body) return null
  return (
    <Section title="Envelope">
      <div class="envelope">
        <section aria-label="As written">
          <h3>As written</h3>
          <Written module={unit.module} range={unit.node.body} />
        </section>
        <section aria-label="As resolved">
          <h3>As resolved</h3>
          <Resolved operation={unit} />
        </section>
      </div>
    </Section>
  )
}

function Written({ module, range }: { module: Module; range: Range }): VNode {
  const { source } = module
  const margin = indentOf(source.line(source.place(range).line)!)
  const lines = linesIn(source.text, range).map((line) => ({
    ...line,
    start: line.start + Math.min(margin, indentOf(source.slice(line))),
  }))
  return (
    <Rows class="written" items={lines} first={60}>
      {(line) => <CodeLine source={source} range={line} module={module} />}
    </Rows>
  )
}

function Resolved({ operation }: { operation: Operation }): VNode {
  const { reads, creates, invokes } = operation
  const forbids = prohibitionsOf(operation)
  const dispatches = dispatchesOf(model.value, operation)
  const clause = (one: CallClause): VNode => <Targets clause={one} of={operation} />

  return (
    <dl class="resolved">
      <Group term="Reads" items={reads}>
        {({ field }) => (
          <>
            <code>
              {field.name}: <TypeName type={field.type} />
            </code>
            {field.owner !== operation.owner && (
              <span class="dim">
                from <UnitLink unit={field.owner} />
              </span>
            )}
          </>
        )}
      </Group>
      <Group term="Creates" items={creates}>
        {({ node, context }) => (
          <>
            <code>{node.binding.text}:</code> <UnitLink unit={context} />
          </>
        )}
      </Group>
      <Group term="May call" items={invokes}>
        {clause}
      </Group>
      <Group term="Runs as" items={dispatches}>
        {(override) => <UnitLink unit={override} />}
      </Group>
      {invokes.length + dispatches.length === 0 && (
        <>
          <dt>{operation.abstract ? 'Runs as' : 'May call'}</dt>
          <dd class="dim">
            {operation.abstract ? 'Nothing overrides it yet.' : 'Nothing: it is a leaf.'}
          </dd>
        </>
      )}
      <Group term="Never reaches" class="never" items={forbids}>
        {clause}
      </Group>
    </dl>
  )
}

interface GroupProps<Item> {
  term: string
  class?: string
  items: readonly Item[]
  children: (item: Item) => ComponentChildren
}

function Group<Item>({ term, items, children, ...rest }: GroupProps<Item>): VNode | null {
  if (items.length === 0) return null
  return (
    <>
      <dt {...rest}>{term}</dt>
      <dd>
        <Rows class="plain" items={items}>
          {children}
        </Rows>
      </dd>
    </>
  )
}

function Targets({ clause, of }: { clause: CallClause; of: Operation }): VNode {
  const { targets, sameReceiver, declaredBy } = clause
  const overrides = targets.operations.filter((one) => one !== targets.declaration)
  return (
    <>
      <UnitLink unit={targets.declaration} />
      {sameReceiver && <span class="tag">same receiver</span>}
      {declaredBy !== of && (
        <span class="dim">
          inherited from <UnitLink unit={declaredBy} />
        </span>
      )}
      {overrides.length > 0 && (
        <Rows class="plain nested" items={overrides} first={5}>
          {(override) => <UnitLink unit={override} />}
        </Rows>
      )}
    </>
  )
}
