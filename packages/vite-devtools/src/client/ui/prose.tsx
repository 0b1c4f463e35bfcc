import { findUnit, isModule, type Model, type Unit } from '@unplugin-sage/core/model'
import type { VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import { ancestorsOf, proseOf } from '../../shared/units.ts'
import { model } from '../state/project.ts'
import { unitHref } from '../state/router.ts'
import { evidence, ruleAtAnchor, ruleHref, rulesByName } from '../state/rules.ts'
import { useKept } from '../state/visits.ts'
import { renderMarkdown, type Role, summaryOf } from './markdown.ts'

/** `unit` is what the prose belongs to. Names in it are looked up from there outward. */
export function Prose({ text, unit }: { text: string; unit?: Unit }): VNode | null {
  const html = useMemo(
    () => renderMarkdown(text, (name, role) => hrefOfName(name, role, unit)),
    [text, unit, model.value, evidence.value],
  )
  return html ? <div class="prose" dangerouslySetInnerHTML={{ __html: html }} /> : null
}

const LONG_PROSE = 900

/** Long prose starts folded, so that what follows it is still in sight. */
export function LeadingProse({ unit }: { unit: Unit }): VNode | null {
  const [isOpen, setOpen] = useKept('prose', false)
  const text = proseOf(unit)
  if (text.length <= LONG_PROSE) return <Prose text={text} unit={unit} />
  return (
    <div>
      <div class={isOpen ? undefined : 'folded'} onFocusIn={() => setOpen(true)}>
        <Prose text={text} unit={unit} />
      </div>
      <button
        type="button"
        class="text-button"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        {isOpen ? 'Show less' : 'Read all'}
      </button>
    </div>
  )
}

export function Summary({ unit }: { unit: Unit }): VNode {
  const summary = summaryOf(proseOf(unit))
  return (
    <span class="summary" title={summary}>
      {summary}
    </span>
  )
}

function hrefOfName(name: string, role: Role | undefined, from?: Unit): string | undefined {
  if (!role) {
    const unit = findNamed(model.value, name, from)
    return unit && unitHref(unit)
  }
  const rule = role === 'spec' ? rulesByName.value.get(name) : from && ruleAtAnchor(from.id, name)
  return rule && ruleHref(rule)
}

function findNamed(within: Model, written: string, from?: Unit): Unit | undefined {
  const bare = written.replace(/\(\)$/, '').replace(/^\$/, '')
  // Outside the model, a word such as `shop` is more often a word than a crate.
  if (!from) return bare.includes('::') ? findUnit(within, bare) : undefined

  const { crate } = isModule(from) ? from : from.module
  const name = bare.replace(/^crate(?=::)/, crate.name)
  const scopes = [...ancestorsOf(from), from].reverse().map(({ id }) => `${id}::`)
  for (const scope of [...scopes, '']) {
    const unit = findUnit(within, scope + name)
    if (unit) return unit
  }
  return undefined
}

/** The backticks of an anchor or a reference are part of what the user must write. */
const CODE_SPAN = /((?:(?:\/\/|#) )?\{(?:anchor|spec)\}`[^`]+`|`[^`]+`)/

/** A diagnostic's words, in which backticks mark code and nothing else is markup. */
export function Message({ text }: { text: string }): VNode {
  const parts = text.split(CODE_SPAN).map((part, at) => {
    if (at % 2 === 0) return part
    const code = part.startsWith('`') ? part.slice(1, -1) : part
    const href = hrefOfName(code, code.includes('.') ? 'spec' : undefined)
    return <code key={at}>{href ? <a href={href}>{code}</a> : code}</code>
  })
  return <>{parts}</>
}
