/** The classes and operations that a file offers. All else in it stays a helper. */
import {
  type FileFacts,
  isExecutable,
  isTestCode,
  NO_SYMBOL,
  type SourceSymbol,
  type SymbolIndex,
} from '../../source/index.ts'
import { groupBy } from '../../util/index.ts'
import { frameworkCandidate, isFrameworkUnit } from './frameworks.ts'
import type { Candidate, Member, Site } from './types.ts'

const CLASSES = new Set(['class', 'abstract class'])
const DECLARING_METHODS = new Set(['abstract class', 'interface'])
const RUST_TYPES = new Set(['struct', 'enum', 'union', 'trait'])
const SCOPES = new Set(['namespace', 'module', ...CLASSES])

export function candidatesIn(facts: FileFacts): Candidate[] {
  const { file, symbols } = facts
  // A comment in these files could end up in the page.
  if (/\.(?:astro|mdx)$/.test(file)) return []
  const listed = withRepeatedKeys(symbols)
  const all = symbols
    .map((symbol, index) => ({ file, index, symbol }))
    .filter(({ index, symbol }) => !isTestCode(facts, index) && !listed.has(symbol))
    .filter(({ symbol }) => !symbol.synthetic)

  // Parents come first, so each declaration learns from its parent which unit it stands in.
  const unitAround = new Map<SymbolIndex, Member | undefined>()
  for (const member of all) {
    const { index, symbol } = member
    const isUnit = isFrameworkUnit(symbol) && isOutermost(symbol, symbols)
    unitAround.set(index, isUnit ? member : unitAround.get(symbol.parent))
  }

  return [...groupBy(all, ({ index }) => unitAround.get(index))].flatMap(([unit, members]) =>
    unit ? [frameworkCandidate(unit, members)] : plainCandidates(facts, members),
  )
}

/** An object has each key once, so these stand in a list, as the `component` of each route does. */
function withRepeatedKeys(symbols: readonly SourceSymbol[]): Set<SourceSymbol> {
  const ofObjects = symbols.filter(({ parent }) => symbols[parent]?.kind === 'variable')
  const byKey = groupBy(ofObjects, ({ parent, kind, name }) => `${parent} ${kind} ${name}`)
  return new Set([...byKey.values()].filter(({ length }) => length > 1).flat())
}

function plainCandidates(facts: FileFacts, members: readonly Member[]): Candidate[] {
  const { file, symbols } = facts
  const wholeFile: Site = { file, index: NO_SYMBOL }
  const functions: Candidate = { site: wholeFile, members: [] }
  const owners = new Map<SymbolIndex, Candidate>()
  const ownersByName = new Map<string, Candidate>()

  const ownerNames = new Set(symbols.filter(isDetachedMethod).map(({ owner }) => owner))
  const exportedNames = new Set(symbols.filter(isExportedAtTop).map(({ name }) => name))
  for (const site of members) {
    const { index, symbol } = site
    if (!isOutermost(symbol, symbols) || !mayOwn(symbol, facts, ownerNames)) continue
    const candidate = { site, name: symbol.name, members: [] }
    owners.set(index, candidate)
    ownersByName.set(`${symbol.parent} ${symbol.name}`, candidate)
  }

  /** A Rust `impl` or an assignment to a prototype may stand far from its type. */
  function ownerNamedBy({ parent, owner }: SourceSymbol): Candidate {
    const key = `${parent} ${owner}`
    if (!ownersByName.has(key)) ownersByName.set(key, { site: wholeFile, name: owner, members: [] })
    return ownersByName.get(key)!
  }

  function ownerOf(symbol: SourceSymbol): Candidate | undefined {
    const factory = factoryOf(symbol, symbols)
    const holder = owners.get(factory ?? symbol.parent)
    const object = holder?.site.symbol!.kind === 'variable' ? holder : undefined
    // `module.exports = { … }` is just a way to export functions.
    if (object) return object.name === 'default' ? functions : object
    if (!symbol.exported) return undefined
    if (holder) return factory === undefined && isFunction(holder) ? undefined : holder
    if (!isOutermost(symbol, symbols)) return undefined
    if (facts.language === 'typescript' && isLooseMember(symbol, exportedNames)) return undefined
    return isDetachedMethod(symbol) ? ownerNamedBy(symbol) : functions
  }

  for (const member of members) {
    if (owners.has(member.index) || !isOperation(member.symbol, symbols)) continue
    ownerOf(member.symbol)?.members.push(member)
  }
  return [...new Set([...owners.values(), ...ownersByName.values(), functions])]
}

/** A Rust type or an object with no methods is data. */
export function isWorthDrafting({ site: { symbol }, members }: Candidate): boolean {
  if (members.length > 0) return true
  return symbol?.exported === true && CLASSES.has(symbol.kind)
}

function isFunction({ site }: Candidate): boolean {
  return site.symbol!.kind === 'function'
}

function isOperation(symbol: SourceSymbol, symbols: readonly SourceSymbol[]): boolean {
  const { kind, wrapsFunction, parent } = symbol
  if (kind !== 'function' && kind !== 'method' && !wrapsFunction) return false
  return isExecutable(symbol) || (kind === 'method' && DECLARING_METHODS.has(symbols[parent]?.kind))
}

function mayOwn(
  { kind, name, exported, factory, wrapsFunction }: SourceSymbol,
  { language }: FileFacts,
  ownerNames: ReadonlySet<string | undefined>,
): boolean {
  if (language === 'rust') return RUST_TYPES.has(kind)
  if (kind === 'interface') return true
  if (kind === 'variable') return exported === true && !wrapsFunction
  if (kind === 'function') return factory === true || (/^[A-Z]/.test(name) && ownerNames.has(name))
  return CLASSES.has(kind)
}

function isDetachedMethod({ kind, owner }: SourceSymbol): boolean {
  return kind === 'method' && owner !== undefined
}

function isExportedAtTop({ exported, parent }: SourceSymbol): boolean {
  return exported === true && parent === NO_SYMBOL
}

/** It is public, but of an object that the file does not offer: `window.onload`, or an argument. */
function isLooseMember({ kind, owner }: SourceSymbol, exportedNames: ReadonlySet<string>): boolean {
  if (kind !== 'method' && kind !== 'field') return false
  return owner === undefined || !(/^[A-Z]/.test(owner) || exportedNames.has(owner))
}

/** Not inside a function or a value. */
function isOutermost(symbol: SourceSymbol, symbols: readonly SourceSymbol[]): boolean {
  const isMember = CLASSES.has(symbols[symbol.parent]?.kind) && !CLASSES.has(symbol.kind)
  let outer: SourceSymbol | undefined = symbols[symbol.parent]
  while (outer && SCOPES.has(outer.kind)) outer = symbols[outer.parent]
  return !outer && !isMember
}

/** The factory that hands a closure out, be it through a variable that holds the object. */
function factoryOf(
  symbol: SourceSymbol,
  symbols: readonly SourceSymbol[],
): SymbolIndex | undefined {
  const { parent } = symbol
  const outer = symbols[parent]?.kind === 'variable' ? symbols[parent].parent : parent
  return symbols[outer]?.factory && symbols[outer].name === symbol.owner ? outer : undefined
}
