/** Edits that keep a file's interface: all that the links of other files can depend on. */
import type { SourceSymbol } from '../../facts.ts'
import type { PythonFacts, Term, TermId } from '../detail.ts'

/** An edit that at most adds or removes functions and variables after the file's last symbol. */
export interface LocalEdit {
  /** The names at the top of the module that only one version has. */
  names: Set<string>
  /** How many symbols both versions have. */
  keptSymbols: number
  /** The earlier position of each term of the interface, by its new one. */
  earlierTerms: Map<TermId, TermId>
}

/** Gives nothing if the interface changed. Whether other files use `names` is not looked at. */
export function localEdit(before: PythonFacts, after: PythonFacts): LocalEdit | undefined {
  const keptSymbols = Math.min(before.symbols.length, after.symbols.length)
  const others = [...before.symbols.slice(keptSymbols), ...after.symbols.slice(keptSymbols)]
  if (others.some(({ kind }) => kind !== 'function' && kind !== 'variable')) return undefined

  const names = new Set(before.detail.globals.map(({ name }) => name))
  for (const { name } of after.detail.globals) if (!names.delete(name)) names.add(name)
  // The language itself looks for names such as `__enter__`.
  if ([...names].some((name) => name.startsWith('__'))) return undefined

  const [old, now] = [before, after].map((facts) => interfaceOf(facts, keptSymbols, names))
  if (old.text !== now.text) return undefined

  const leavesInterface = (term: Term): boolean =>
    looksFor(term, names) ||
    ((term[0] === 'definition' || term[0] === 'wrapper') && term[1] >= keptSymbols)
  if (now.terms.some((id) => leavesInterface(after.detail.terms[id]))) return undefined

  const earlierTerms = new Map(now.terms.map((id, at) => [id, old.terms[at]]))
  return { names, keptSymbols, earlierTerms }
}

/** Whether a file may look for one of the names at the top of any module. */
export function mentions({ imports, detail }: PythonFacts, names: Set<string>): boolean {
  return (
    detail.terms.some((term) => looksFor(term, names)) ||
    imports.some((site) => site.names.some((name) => names.has(name)))
  )
}

function looksFor(term: Term, names: Set<string>): boolean {
  if (term[0] === 'global' || term[0] === 'inherited') return names.has(term[1])
  return (term[0] === 'import' || term[0] === 'attribute') && names.has(term[2])
}

/** The text numbers terms in the order of `terms`, so those of mere bodies leave no trace in it. */
function interfaceOf(
  { error, symbols, detail }: PythonFacts,
  keptSymbols: number,
  leftOut: Set<string>,
): { text: string; terms: TermId[] } {
  const numbers = new Map<TermId, number>()
  const number = (id: TermId): number => {
    if (!numbers.has(id)) numbers.set(id, numbers.size)
    return numbers.get(id)!
  }
  const optional = (id: TermId | undefined): number | undefined =>
    id === undefined ? id : number(id)

  const parts: unknown[] = [
    error !== undefined,
    symbols.slice(0, keptSymbols).map(outlineOf),
    detail.stars,
    detail.exports,
    detail.globals
      .filter(({ name }) => !leftOut.has(name))
      .map((global) => ({ ...global, value: number(global.value) })),
    detail.classes.map(({ symbol, bases, members }) => [
      symbol,
      bases.map(number),
      members.map(({ name, value, assigned, type }) => [
        name,
        [value, assigned, type].map(optional),
      ]),
    ]),
    detail.functions
      .filter(({ symbol }) => symbol < keptSymbols)
      .map((it) => ({
        ...it,
        returnType: optional(it.returnType),
        returned: optional(it.returned),
      })),
    detail.stores.map(([object, name, value]) => [number(object), name, number(value)]),
  ]
  // A map's iterator also yields the operands that are numbered meanwhile.
  for (const id of numbers.keys()) parts.push(renumbered(detail.terms[id], number))

  return { text: JSON.stringify(parts), terms: [...numbers.keys()] }
}

function outlineOf({ name, kind, parent, owner, hasBody, wrapsFunction }: SourceSymbol): unknown {
  return [name, kind, parent, owner, hasBody, wrapsFunction]
}

function renumbered(term: Term, number: (id: TermId) => number): Term {
  switch (term[0]) {
    case 'unknown':
    case 'literal':
    case 'none':
    case 'definition':
    case 'module':
    case 'import':
    case 'global':
    case 'inherited':
      return term
    case 'wrapper':
      return [term[0], term[1], number(term[2])]
    case 'attribute':
      return [term[0], number(term[1]), term[2]]
    case 'call':
    case 'await':
    case 'enter':
    case 'async enter':
    case 'instance':
      return [term[0], number(term[1])]
    case 'super':
    case 'cast':
      return [term[0], number(term[1]), number(term[2])]
    case 'record':
      return [term[0], number(term[1]), term[2].map(([name, value]) => [name, number(value)])]
    case 'generic':
    case 'narrowed':
      return [term[0], number(term[1]), term[2].map(number)]
    case 'either':
    case 'union':
      return [term[0], term[1].map(number)]
  }
}
