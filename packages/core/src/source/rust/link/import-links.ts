/** The files and crates that `use`, `mod` and inline paths lead to. */
import type { FileFacts } from '../../facts.ts'
import type { FileLinks, ImportLink, SymbolRef } from '../../links.ts'
import { EXTERNAL_IMPORT, UNRESOLVED_IMPORT } from '../../shared/index.ts'
import { GLOBAL, type InlinePath, type RustDetail } from '../detail.ts'
import { refOf, UNSEEN } from './definitions.ts'
import type { Import, Meaning, Meanings, Unit } from './definitions.ts'
import { originAt, originOf } from './origins.ts'
import type { Program } from './program.ts'
import { PRELUDE } from './std.ts'

export function linkImports(
  program: Program,
  unit: Unit,
  facts: FileFacts<RustDetail>,
): ImportLink[] {
  let unbound: string[] | undefined
  return facts.detail.imports.map((site) => {
    if ('item' in site) return importOf(unit.definitions[site.item].bodies!, [])
    if ('include' in site) {
      return importOf(unit.includes[site.include].unit?.scopes.slice(0, 1) ?? [], [])
    }
    const entry = unit.imports[site.use]
    const link = linkUse(program, entry)
    if (link.targets.length === 1 && link.targets[0] === unit.file) return { ...link, inner: true }
    const isPrivateGlob = entry.use.alias === '*' && !entry.use.visibility
    if (!isPrivateGlob || link.status !== 'resolved') return link
    return { ...link, names: (unbound ??= unboundNames(unit, facts)) }
  })
}

/** The names that the file may take from its glob imports. */
function unboundNames({ scopes }: Unit, { calls, detail }: FileFacts<RustDetail>): string[] {
  const names = new Set([...detail.typeUses, ...detail.paths].map((path) => path.names[0]))
  for (const step of detail.steps) {
    if (step.kind === 'constant') names.add(step.path.names[0])
    if (step.kind !== 'call' && step.kind !== 'literal') continue
    names.add(step.qualifier?.kind === 'path' ? step.qualifier.names[0] : calls[step.site].name)
  }
  return [...names].filter((name) => !scopes[0].bindings?.has(name) && !PRELUDE.has(name))
}

/** An import leads to the module that it names, or else to the one that it takes an item from. */
function linkUse({ names }: Program, entry: Import): ImportLink {
  const { type, value, from } = names.imported(entry)
  const modules = type.filter((meaning) => meaning.is === 'scope')
  const meanings = [...new Set([...type, ...value])]
  const symbols = entry.use.alias === '*' ? [] : meanings.flatMap(symbolsOf)

  if (modules.length > 0) {
    const link = importOf(modules, symbols)
    return entry.use.alias === '*' ? link : { ...link, names: [] }
  }
  const link = importOf(from.length > 0 ? from : meanings, symbols)
  const origin = link === EXTERNAL_IMPORT ? originOf(meanings) : undefined
  return origin ? { ...link, origin } : link
}

function importOf(sources: Meanings, symbols: SymbolRef[]): ImportLink {
  const targets = [...new Set(sources.flatMap(filesOf))]
  if (targets.length > 0) {
    return { status: targets.length > 1 ? 'ambiguous' : 'resolved', targets, symbols }
  }
  return sources.some(({ is }) => is === 'foreign') ? EXTERNAL_IMPORT : UNRESOLVED_IMPORT
}

function filesOf(meaning: Meaning): string[] {
  if (meaning.is === 'scope') return [meaning.unit.file]
  return meaning.is === 'definition' ? [meaning.scope.unit.file] : []
}

function symbolsOf(meaning: Meaning): SymbolRef[] {
  if (meaning.is === 'definition') return [refOf(meaning)]
  if (meaning.is !== 'scope') return []
  const declaration = meaning.owner ?? meaning.unit.declaration
  return declaration ? [refOf(declaration)] : []
}

export function linkInlinePaths(
  program: Program,
  unit: Unit,
  paths: readonly InlinePath[],
): FileLinks['inlineImports'] {
  const imported = new Set(unit.imports.map(({ use }) => use.alias))

  return paths.flatMap((path) => {
    const { names, scope: _, ...place } = path
    const link = linkInlinePath(program, unit, path, imported.has(names[0]))
    const name = names.map((part) => (part === GLOBAL ? '' : part)).join('::')
    return link ? { site: { ...place, name, names: names.slice(-1) }, link } : []
  })
}

/** Gives nothing where the path adds nothing to the `use` that it starts from. */
function linkInlinePath(
  program: Program,
  unit: Unit,
  { names, scope }: InlinePath,
  startsAtUse: boolean,
): ImportLink | undefined {
  const viewer = unit.scopes[scope]
  const start = names[0] === GLOBAL ? 2 : 1
  let modules = program.names.path(viewer, names.slice(0, start), 'type')
  const [first] = modules
  if (first?.is === 'foreign') {
    // A longer path comes from the prelude, from a `use`, or from a guess about a glob import.
    if (startsAtUse || first.path.length > 1) return undefined
    return { ...EXTERNAL_IMPORT, origin: originAt([...first.path, ...names.slice(start)]) }
  }
  if (!areModules(modules)) {
    return start === 1 && isMissingModule(viewer.module, names[0]) ? UNRESOLVED_IMPORT : undefined
  }

  let at = start
  for (; at < names.length - 1; at++) {
    const inner = program.names.member(modules, names[at], 'type', viewer)
    if (!areModules(inner)) break
    modules = inner
  }
  if (at < names.length - 1 && modules.some((module) => isMissingModule(module, names[at]))) {
    return UNRESOLVED_IMPORT
  }
  const link = importOf(modules, [])
  if (link.targets.every((file) => file === unit.file)) return undefined

  const isOwn = (module: Meaning): boolean =>
    module.is === 'scope' && module.bindings?.get(names[at])?.[0].is === 'definition'
  if (startsAtUse && at === start && modules.every(isOwn)) return undefined
  return { ...link, names: names.slice(at, at + 1) }
}

/** A `mod name;` whose file is ignored, excluded or absent. */
function isMissingModule(parent: Meaning, name: string): boolean {
  const bindings = parent.is === 'scope' ? parent.bindings?.get(name) : undefined
  return bindings?.every((one) => one.is === 'definition' && one.bodies?.[0] === UNSEEN) === true
}

function areModules(meanings: Meanings): boolean {
  return meanings.length > 0 && meanings.every(({ is }) => is === 'scope')
}
