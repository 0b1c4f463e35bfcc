import type { Review } from '@unplugin-sage/core/evidence'
import { findOperation, findUnit } from '@unplugin-sage/core/model'
import type { VNode } from 'preact'
import type { ShownEntry, ShownRule } from '../../shared/rules.ts'
import { CodeExcerpt } from '../code/excerpt.tsx'
import { model } from '../state/project.ts'
import { viewHref } from '../state/router.ts'
import { Rows, Section } from '../ui/blocks.tsx'
import { EditorButton, PlaceLink } from '../ui/place.tsx'
import { Message, Prose } from '../ui/prose.tsx'
import { UnitLink } from '../ui/unit-link.tsx'
import { EntryTag, ReviewTag, RuleTag } from './status.tsx'

export function RulePage({ rule }: { rule: ShownRule }): VNode {
  const { name, text, status, place, references, review, unit: id = '' } = rule
  const unit = findOperation(model.value, id) ?? findUnit(model.value, id)
  return (
    <article class="page">
      <header class="page-header">
        <div class="title">
          <nav class="breadcrumb" aria-label="Breadcrumb">
            <a href={viewHref('rules')}>Rules</a>/
          </nav>
          <h1>{name}</h1>
          <RuleTag status={status} />
        </div>
        <div class="actions rule-home">
          {unit && <UnitLink unit={unit} />}
          <PlaceLink place={place} />
          <EditorButton place={place} />
        </div>
      </header>
      <div class="lead">
        <Prose text={text} unit={unit} />
      </div>
      <Entries title="Implementations" entries={rule.implementations} rule={rule} />
      <Entries title="Tests" entries={rule.tests} rule={rule} />
      {review && <ReviewPart review={review} />}
      {references.length > 0 && (
        <Section title="Referred to from" count={references.length}>
          <Rows class="plain" items={references}>
            {(reference) => <PlaceLink place={reference} whole />}
          </Rows>
        </Section>
      )}
    </article>
  )
}

interface EntriesProps {
  title: 'Implementations' | 'Tests'
  entries: readonly ShownEntry[]
  rule: ShownRule
}

function Entries({ title, entries, rule }: EntriesProps): VNode {
  return (
    <Section title={title} count={entries.length}>
      {entries.length === 0 && (
        <p class="dim">
          <Message text={whyNone(title, rule)} />
          {!rule.hiddenIn && <code class="advice">{commentFor(title, rule)}</code>}
        </p>
      )}
      <Rows class="excerpts" items={entries} first={10}>
        {(entry) => (
          <CodeExcerpt excerpt={entry} first={14}>
            <EntryTag entry={entry} />
            {(entry.reason ?? entry.title) && <span>{entry.reason ?? entry.title}</span>}
          </CodeExcerpt>
        )}
      </Rows>
    </Section>
  )
}

function whyNone(title: EntriesProps['title'], { hiddenIn }: ShownRule): string {
  if (hiddenIn) return `None is known: \`${hiddenIn}\` names this rule, and does not parse.`
  return `None. In TypeScript, put this before ${title === 'Tests' ? 'a test' : 'the code'}: `
}

function commentFor(title: EntriesProps['title'], { name }: ShownRule): string {
  return title === 'Tests' ? `// @sage test ${name}` : `// {anchor}\`${name}\``
}

function ReviewPart({ review }: { review: Review }): VNode {
  const { reason, report } = review
  return (
    <Section title="Review">
      <div class="review">
        <p>
          <ReviewTag review={review} /> {reason && <Message text={reason} />}{' '}
          {report && (
            <span class="dim">
              {report.reviewer}, {report.date.slice(0, 10)}
            </span>
          )}
        </p>
        {report && <Prose text={report.text} />}
        {report?.edits.map((edit, at) => (
          <p key={at}>
            <span class="dim">Asked for:</span> {edit}
          </p>
        ))}
      </div>
    </Section>
  )
}
