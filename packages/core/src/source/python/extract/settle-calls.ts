/** Decides what each call site is, once all the names of the file are known. */
import { NO_SYMBOL, type SymbolIndex } from '../../facts.ts'
import type { Term, TermId } from '../detail.ts'
import { isCapitalized } from '../standard-names.ts'
import type { FileReader } from './file-reader.ts'
import { isPlain } from './terms.ts'

/** Past these limits, an argument is left for the linker to judge. */
const MAX_ALIAS_DEPTH = 3
const MAX_VALUES_TO_TRY = 8

/** Lists the calls in source order, without the arguments that cannot be functions. */
export function settleCalls(reader: FileReader): void {
  const { facts, detail } = reader
  reader.calls.sort((a, b) => a.offset - b.offset)

  for (const { site, node, callee, receiver } of reader.calls) {
    if (site.kind === 'reference' && !mayBeFunction(reader, callee)) continue
    if (site.kind === 'call' && looksLikeClass(reader, site.name, callee)) site.kind = 'construct'
    if (receiver?.values.length === 1 || isLocalFunction(reader, callee)) site.onSelf = true

    if (site.kind !== 'reference') reader.callSites.set(node, facts.calls.length)
    facts.calls.push(site)
    detail.callees.push(callee)
  }
}

/** A nested function that is named by scope, and not taken from some object or parameter. */
function isLocalFunction({ detail: { terms }, facts }: FileReader, id: TermId): boolean {
  let term = terms[id]
  // Each name on the way is two terms: its use, and its variable.
  for (let steps = 2 * MAX_ALIAS_DEPTH; steps > 0; steps--) {
    if (term[0] === 'either' && term[1].length === 1) term = terms[term[1][0]]
  }
  const symbol = term[0] === 'definition' ? facts.symbols[term[1]] : undefined
  return symbol?.kind === 'function' && symbol.parent !== NO_SYMBOL
}

/** Most arguments are data, and this file's terms already show it. */
function mayBeFunction(reader: FileReader, id: TermId, depth = 0): boolean {
  if (depth > MAX_ALIAS_DEPTH) return true
  const { terms, stars } = reader.detail
  const term = terms[id]
  const anyOf = (ids: TermId[]): boolean =>
    ids.length > MAX_VALUES_TO_TRY || ids.some((it) => mayBeFunction(reader, it, depth + 1))

  switch (term[0]) {
    case 'either':
      return anyOf(term[1])
    case 'narrowed':
      return anyOf([term[1], ...term[2]])
    case 'global': {
      const own = reader.module.variables.get(term[1])
      return stars.length > 0 || (own !== undefined && anyOf(own.values))
    }
    case 'definition':
      return isFunction(reader, term[1])
    case 'attribute':
      return !isUntyped(terms, term[1])
    default:
      return term[0] === 'import' || term[0] === 'inherited' || term[0] === 'wrapper'
  }
}

/** A local variable with no known type, or an attribute of one. */
function isUntyped(terms: Term[], id: TermId): boolean {
  let term = terms[id]
  while (term[0] === 'attribute') term = terms[term[1]]
  return term[0] === 'unknown' || (term[0] === 'either' && term[1].every(isPlain))
}

function isFunction({ facts }: FileReader, symbol: SymbolIndex): boolean {
  const { kind } = facts.symbols[symbol]
  return kind === 'function' || kind === 'method' || kind === 'constructor'
}

/** A definition in this file settles it. Otherwise only the name can tell, until files are linked. */
function looksLikeClass(reader: FileReader, name: string, callee: TermId): boolean {
  const { terms } = reader.detail
  let term = terms[callee]
  if (term[0] === 'global') term = terms[reader.module.variables.get(term[1])?.term ?? callee]
  else if (term[0] === 'either' && term[1].length === 1) term = terms[term[1][0]]

  return term[0] === 'definition' ? !isFunction(reader, term[1]) : isCapitalized(name)
}
