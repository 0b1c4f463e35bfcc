/** Makes the objects of one file from its outline. */
import { addTo } from '../../../util/index.ts'
import type { FileFacts } from '../../facts.ts'
import { resolvedTo } from '../../shared/index.ts'
import type { Item, Outline, RustDetail, ScopeOutline, Use } from '../detail.ts'
import type { Definition, Import, Scope, Unit } from './definitions.ts'

export function createUnit({ file, detail: { outline } }: FileFacts<RustDetail>): Unit {
  const unit: Unit = {
    file,
    scopes: [],
    definitions: [],
    imports: [],
    crates: [],
    parents: [],
    includes: [],
    isIncluded: false,
    macros: outline.macros,
    isReachable: false,
  }
  fillUnit(unit, outline)
  unit.includes =
    outline.includes?.map(({ scope, path }) => ({ scope: unit.scopes[scope], path })) ?? []
  return unit
}

/** The objects to use again after an edit, parallel to the new outline. */
interface Kept {
  scopes: (Scope | undefined)[]
  definitions: (Definition | undefined)[]
}

export function fillUnit(unit: Unit, outline: Outline, kept?: Kept): void {
  unit.scopes = []
  for (const [at, written] of outline.scopes.entries()) {
    unit.scopes.push(createScope(unit, written, kept?.scopes[at]))
  }
  unit.definitions = outline.items.map((item, at) => define(unit, item, kept?.definitions[at]))
  unit.imports = outline.uses.map((use, at) =>
    addImport(unit.scopes[use.scope], use, unit.imports[at]),
  )
}

function createScope(unit: Unit, outline: ScopeOutline, kept: Scope | undefined): Scope {
  if (kept) return Object.assign(kept, { outline, bindings: undefined, globs: undefined })

  const parent = outline.parent < 0 ? undefined : unit.scopes[outline.parent]
  const scope: Scope = {
    is: 'scope',
    outline,
    unit,
    parent,
    module: parent?.module as Scope,
    owner: undefined,
    bindings: undefined,
    globs: undefined,
  }
  if (outline.kind === 'module') scope.module = scope
  return scope
}

function define(unit: Unit, item: Item, kept: Definition | undefined): Definition {
  const scope = unit.scopes[item.scope]
  const inner = item.inner === undefined ? undefined : unit.scopes[item.inner]
  const isSameSymbol = kept?.item.symbol === item.symbol
  const link = isSameSymbol ? kept.link : resolvedTo({ file: unit.file, index: item.symbol })
  const definition: Definition = kept
    ? Object.assign(kept, { item, link })
    : { is: 'definition', item, scope, inner, bodies: undefined, link, type: undefined }

  if (inner) inner.owner = definition
  addTo((scope.bindings ??= new Map()), item.name, definition)
  return definition
}

function addImport(scope: Scope, use: Use, kept: Import | undefined): Import {
  const entry: Import = kept ?? { is: 'import', use, scope }
  if (use.alias === '*') (scope.globs ??= []).push(entry)
  else addTo((scope.bindings ??= new Map()), use.alias, entry)
  return entry
}
