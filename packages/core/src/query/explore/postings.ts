/** For each term of a file, the members that have it and how much it says about each. */
import type { CodeAnalysis } from '../../check/index.ts'
import { type Definition, definitionsIn } from '../../graph/index.ts'
import { isOperation } from '../../model/index.ts'
import { isCallable, isType, NO_SYMBOL } from '../../source/index.ts'
import { addTo, cached } from '../../util/index.ts'
import { type Layout, layoutOf, type Member } from './members.ts'
import { termsOf } from './words.ts'

export interface Posting {
  readonly member: Member
  readonly weight: number
}

/** What a term is worth by where it stands. */
const IN_NAME = 1.5
const IN_INNER_NAME = 0.5
const IN_OWNER_OR_PATH = 0.5
const IN_CONTRACT = 1
const IN_TEXT = 1.5
/** As in BM25: repeats count ever less, and less in a long text than in a short one. */
const SATURATION = 1.2
const TYPICAL_TERMS = 100

export const postingsOf = cached((layout: Layout): Map<string, Posting[]> => {
  const postings = new Map<string, Posting[]>()
  const inner = innerNamesOf(layout)

  for (const member of layout.members) {
    const weights = weighText(layout, member)
    const add = (text: string, weight: number): void => {
      for (const term of new Set(termsOf(text))) {
        weights.set(term, (weights.get(term) ?? 0) + weight)
      }
    }

    const { symbol, file, index } = member.definition
    const fileName = file.replace(/^.*\/|\.\w+$/gs, '')
    add(`${fileName} ${symbol.owner ?? ''}`, IN_OWNER_OR_PATH)
    add((inner.get(member) ?? []).join(' '), IN_INNER_NAME)
    if (index !== NO_SYMBOL) {
      add(symbol.name, holdsName(member, member.definition) ? IN_NAME : IN_INNER_NAME)
    }

    for (const [term, weight] of weights) addTo(postings, term, { member, weight })
  }
  return postings
})

/** An operation's prose speaks for the code that is anchored to it. */
export const contractPostingsOf = cached(({ graph, correspondence }: CodeAnalysis) => {
  const postings = new Map<string, Posting[]>()
  for (const { unit, file, symbol } of correspondence.anchors) {
    const member = symbol && layoutOf(graph.files.get(file)!).memberAt[symbol.line]
    if (!member || !isOperation(unit)) continue
    for (const term of new Set(termsOf(unit.node.prose?.text ?? ''))) {
      addTo(postings, term, { member, weight: IN_CONTRACT })
    }
  }
  return postings
})

function weighText({ text }: Layout, { first, last }: Member): Map<string, number> {
  const terms = termsOf(text.slice(first - 1, last).join('\n'))
  const weights = new Map<string, number>()
  for (const term of terms) weights.set(term, (weights.get(term) ?? 0) + 1)

  const damping = SATURATION * (0.5 + (0.5 * terms.length) / TYPICAL_TERMS)
  for (const [term, count] of weights) weights.set(term, (IN_TEXT * count) / (count + damping))
  return weights
}

/** The functions and types inside each member. */
function innerNamesOf({ members, memberAt }: Layout): Map<Member, string[]> {
  const names = new Map<Member, string[]>()
  for (const definition of members.length > 0 ? definitionsIn(members[0].definition.facts) : []) {
    const member = memberAt[definition.symbol.line]
    if (!member || member.definition === definition) continue
    if (isCallable(definition.symbol) || isType(definition.symbol)) {
      addTo(names, member, definition.symbol.name)
    }
  }
  return names
}

function holdsName({ first, last }: Member, { symbol }: Definition): boolean {
  return first <= symbol.line && symbol.line <= last
}
