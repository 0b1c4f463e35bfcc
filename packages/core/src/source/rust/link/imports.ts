/** What a `use` or an `extern crate` binds. */
import { GLOBAL } from '../detail.ts'
import { foreign, isInProject, NO_MEANINGS, UNSEEN } from './definitions.ts'
import type { Import, Meanings, Namespace, Scope } from './definitions.ts'
import { isEdition2015, keywordMeaning, rootsOf } from './path-starts.ts'

export interface Imported extends Record<Namespace, Meanings> {
  /** What the path names without its last name. */
  from: Meanings
}

/** What resolving an import needs of `Names`. */
interface PathLookup {
  container(scope: Scope, names: readonly string[]): Meanings
  member(parents: Meanings, name: string, namespace: Namespace, viewer: Scope): Meanings
  path(scope: Scope, names: readonly string[], namespace: Namespace): Meanings
}

export function resolveImport(lookup: PathLookup, entry: Import): Imported {
  const { use, scope } = entry
  const { names } = use
  if (use.externCrate) {
    const crate = scope.unit.crates[0].externs.get(names[0]) ?? foreign(names[0])
    return {
      type: names[0] === 'self' ? rootsOf(scope) : [crate],
      value: NO_MEANINGS,
      from: NO_MEANINGS,
    }
  }

  const startsAtRoot = isEdition2015(scope) && !keywordMeaning(scope, names[0])
  const fromRoot = startsAtRoot ? importPath(lookup, entry, [GLOBAL, ...names]) : undefined
  // A manifest that forgets its edition is more likely than code that does not compile.
  return fromRoot && !fromRoot.type.includes(UNSEEN) ? fromRoot : importPath(lookup, entry, names)
}

function importPath(lookup: PathLookup, { scope, use }: Import, names: string[]): Imported {
  const from = lookup.container(scope, names)
  const find = (namespace: Namespace): Meanings =>
    from.length > 0
      ? lookup.member(from, names[names.length - 1], namespace, scope)
      : lookup.path(scope, names, namespace)
  const type = find('type')
  const value = use.alias === '*' ? NO_MEANINGS : find('value')
  if (type.length + value.length === 0) return { type: [UNSEEN], value: [UNSEEN], from }

  // What a foreign glob might also bring does not count beside what is really there.
  const isType = type.some(isInProject)
  const isValue = value.some(isInProject)
  return {
    type: isValue && !isType ? NO_MEANINGS : type,
    value: isType && !isValue ? NO_MEANINGS : value,
    from,
  }
}
