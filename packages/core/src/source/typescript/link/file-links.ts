/** Links one file. Calls that need a search of the whole project are left open for `Candidates`. */
import { cached } from '../../../util/index.ts'
import type { CallSite } from '../../facts.ts'
import type { FileLinks, ImportLink, Origin, SymbolLink, SymbolRef } from '../../links.ts'
import { EXTERNAL, resolvedTo, UNRESOLVED } from '../../shared/index.ts'
import { linkModule } from '../modules/link-module.ts'
import { ANY_MEMBER, type TermId } from '../terms.ts'
import { type Callees, calleesOf, definitionOf, isFunction } from './callees.ts'
import { handedMethodOf, originOfAnyMember } from './client-methods.ts'
import { exportedType, exportedValue, importedModule } from './exports.ts'
import { originOfCallee, originOfRead, originOfType } from './origin-links.ts'
import { valueOf } from './term-values.ts'
import type { Unit, Value } from './types.ts'
import { guess, plain, UNKNOWN } from './values.ts'

/** Calls whose candidates may be anywhere in the project. */
export interface OpenCalls {
  callees: Callees
  kind: CallSite['kind']
  origin: Origin | undefined
  sites: number[]
}

export interface LocalLinks {
  links: FileLinks
  open: OpenCalls[]
}

const KINDS = { call: 0, construct: 1, reference: 2, callback: 3 }

export function linkFile(unit: Unit): LocalLinks {
  const { symbols, detail } = unit.facts
  const open: OpenCalls[] = []

  const links: FileLinks = {
    imports: linkImports(unit),
    calls: linkCalls(unit, open),
    typeUses: detail.types.map((id) =>
      withOrigin(linkType(valueOf(unit, id)), originOfType(unit, id)),
    ),
    inheritance: detail.supertypes.map(({ relation, subtype, typeUse }) => ({
      relation,
      subtype: unit.linkTo(subtype),
      subtypeName: symbols[subtype].name,
      typeUse,
    })),
  }
  if (detail.reads) links.reads = detail.reads.map((read) => originOfRead(unit, ...read))
  return { links, open }
}

function linkCalls(unit: Unit, open: OpenCalls[]): FileLinks['calls'] {
  const known = new Map<number, SymbolLink | OpenCalls | null>()

  return unit.facts.calls.map(({ kind, isCallback }, site) => {
    const id = unit.facts.detail.callees[site]
    const key = id * 4 + KINDS[isCallback ? 'callback' : kind]
    let link = known.get(key)

    if (link === undefined) {
      known.set(key, (link = linkCallee(unit, id, kind, isCallback)))
      if (link && 'sites' in link) open.push(link)
    }

    if (!link || !('sites' in link)) return link
    link.sites.push(site)
    return null
  })
}

function linkCallee(
  unit: Unit,
  id: TermId,
  kind: CallSite['kind'],
  isCallback = false,
): SymbolLink | OpenCalls | null {
  const term = unit.terms[id]
  if (term.is === 'member' && term.name === ANY_MEMBER) {
    return withOrigin(UNRESOLVED, originOfAnyMember(valueOf(unit, term.of)))
  }

  const value = valueOf(unit, id)
  // A receiver that is defined through itself, as in `node = node.next`, is an unknown one.
  const callees = calleesOf(
    value === UNKNOWN && term.is === 'member' ? guess(term.name) : value,
    kind,
  )

  if (kind === 'reference') {
    const handed = handedMethodOf(unit, id, isCallback)
    if (handed?.isSure) return externalLink(handed.origin)
    if (handed && callees.definitions.length + callees.abstract.length === 0) {
      return { ...EXTERNAL, perhaps: handed.origin }
    }

    // Most members that are passed on are data, so a name alone is no reason to suspect a call.
    callees.guesses = []
    callees.abstract = callees.abstract.filter(isFunction)
  }

  const origin = kind === 'reference' ? undefined : originOfCallee(unit, id)
  const isOpen = callees.abstract.length > 0 || callees.guesses.length > 0
  if (isOpen) return { callees, kind, origin, sites: [] }

  const link = linkDefinitions(callees, kind)
  return link && withOrigin(link, origin)
}

const externalLink = cached((origin: Origin): SymbolLink => ({ ...EXTERNAL, origin }))

export function withOrigin(link: SymbolLink, origin: Origin | undefined): SymbolLink {
  if (!origin) return link
  return link === EXTERNAL ? externalLink(origin) : { ...link, origin }
}

function linkDefinitions(callees: Callees, kind: CallSite['kind']): SymbolLink | null {
  if (callees.definitions.length === 0) return withoutTargets(callees, kind)
  if (!callees.varies) return callees.definitions[0]
  return {
    status: 'ambiguous',
    targets: inOrder(callees.definitions.map(({ targets }) => targets[0])),
  }
}

export function withoutTargets(callees: Callees, kind: CallSite['kind']): SymbolLink | null {
  if (kind === 'reference') return null

  const { external, unknown, abstract, guesses } = callees
  const isOpen = unknown || abstract.length > 0 || guesses.some(({ foreign }) => !foreign)
  return !isOpen && (external || guesses.length > 0) ? EXTERNAL : UNRESOLVED
}

/** Each once, by file and then by position. */
export function inOrder(refs: Iterable<SymbolRef>): SymbolRef[] {
  return [...new Set(refs)].sort((a, b) => {
    if (a.file === b.file) return a.index - b.index
    return a.file < b.file ? -1 : 1
  })
}

function linkType(type: Value): SymbolLink {
  const definition = definitionOf(type)
  if (definition) return resolvedTo(definition)

  const { kind } = plain(type)
  return kind === 'external' || kind === 'library' ? EXTERNAL : UNRESOLVED
}

function linkImports(unit: Unit): ImportLink[] {
  const { facts, program } = unit
  const links = linkModule(
    facts,
    (site, kind) => unit.resolve(site, kind),
    program.emitOptions,
    program.matchFiles,
  )

  return links.map((link, site) => {
    if (link.status !== 'resolved' || facts.imports[site].pattern) return link
    const module = importedModule(unit, site, 'import')
    return { ...link, symbols: importedSymbols(module, facts.imports[site].names) }
  })
}

function importedSymbols(module: Value, names: readonly string[]): SymbolRef[] {
  if (module.kind !== 'namespace') return []
  const symbols = new Set<SymbolRef>()

  for (const name of names) {
    if (name === '*') continue
    module.unit.program.memo.refuel()

    for (const value of [exportedValue(module, name), exportedType(module, name)]) {
      const definition = value && definitionOf(value)
      if (definition) symbols.add(definition)
    }
  }
  return [...symbols]
}
