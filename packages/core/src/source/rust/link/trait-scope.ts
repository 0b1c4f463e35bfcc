import type { Names } from './names.ts'
import { PRELUDE } from './std.ts'
import { foreignName } from './type.ts'
import type { Trait } from './type.ts'
import type { Types } from './types.ts'
import type { Meaning, Scope } from './world.ts'

/** A trait's methods can be called only where the trait is imported, defined or implemented. */
export function isTraitInScope(trait: Trait, from: Scope, names: Names, types: Types): boolean {
  if (typeof trait === 'string' && (PRELUDE.has(trait) || trait.startsWith('?'))) return true

  const name = typeof trait === 'string' ? trait.split('::').at(-1)! : trait.item.name
  const isTrait = (meaning: Meaning): boolean =>
    meaning === trait || (meaning.is === 'foreign' && isSameForeign(foreignName(meaning), trait))

  for (let scope = from; ; scope = scope.parent!) {
    const implemented = scope.outline.impl?.trait
    if (implemented && types.trait(implemented, scope) === trait) return true

    if (scope.outline.kind === 'block' || scope === scope.module) {
      if (names.lexical(scope, name, 'type').some(isTrait)) return true
      if (names.lexical(scope, '_', 'type').some(isTrait)) return true
      const imports = scope.unit.imports.filter((entry) => entry.scope === scope)
      if (
        imports.some((entry) => entry.use.alias !== '*' && names.imported(entry).type.some(isTrait))
      )
        return true
    }
    if (scope === scope.module) return false
  }
}

/** A foreign trait has several paths, as `std::io::Write` is `std::io::prelude::Write`. */
function isSameForeign(name: string, trait: Trait): boolean {
  if (typeof trait !== 'string') return false
  const [mine, theirs] = [name.split('::'), trait.split('::')]
  return mine.at(-1) === theirs.at(-1) && (mine[0] === theirs[0] || mine[0] === 'prelude')
}
