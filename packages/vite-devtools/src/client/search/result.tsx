import type { VNode } from 'preact'
import type { SourceFunction } from '../../shared/code.ts'
import { shortNameOf } from '../../shared/units.ts'
import { ClippedAtStart } from '../ui/clipped.tsx'
import { homeOf, KindMark } from '../ui/unit-link.tsx'
import { type Findable, isUnit, searchableTextOf } from './search.ts'

const BEFORE_MATCH = 14
const EXCERPT_LENGTH = 120

export function Result({ unit, words }: { unit: Findable; words: readonly string[] }): VNode {
  return (
    <>
      <KindMark kind={unit.kind} />
      <span class="result-name">
        <ClippedAtStart>
          <Marked text={isUnit(unit) ? shortNameOf(unit) : unit.name} words={words} />
        </ClippedAtStart>
        <ClippedAtStart class="dim">
          {isUnit(unit) ? homeOf(unit).slice(0, -2) : unit.kind}
        </ClippedAtStart>
      </span>
      <span class="summary">
        <Marked text={excerptOf(unit, words)} words={words} />
      </span>
    </>
  )
}

export function FunctionResult(props: { found: SourceFunction; words: readonly string[] }): VNode {
  const { found, words } = props
  return (
    <>
      <KindMark kind="function" />
      <span class="result-name">
        <ClippedAtStart>
          <Marked text={found.name} words={words} />
        </ClippedAtStart>
      </span>
      <ClippedAtStart class="summary">
        <Marked text={`${found.file}:${found.line}`} words={words} />
      </ClippedAtStart>
    </>
  )
}

/** Begins at the first word that the id does not account for. */
function excerptOf(unit: Findable, words: readonly string[]): string {
  // In a boundary or a part, a star is more often a glob than emphasis.
  const markup = isUnit(unit) ? /[*`]/g : /`/g
  const text = searchableTextOf(unit).replace(markup, '').replace(/\s+/g, ' ').trim()
  const word = words.find((one) => !unit.id.toLowerCase().includes(one))
  const start = word ? Math.max(0, text.toLowerCase().indexOf(word) - BEFORE_MATCH) : 0
  return (start > 0 ? '…' : '') + text.slice(start, start + EXCERPT_LENGTH)
}

function Marked({ text, words }: { text: string; words: readonly string[] }): VNode {
  if (words.length === 0) return <>{text}</>
  const escaped = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
  const parts = text.split(new RegExp(`(${escaped.join('|')})`, 'i'))
  return <>{parts.map((part, at) => (at % 2 === 1 ? <mark key={at}>{part}</mark> : part))}</>
}
