/** Where a path starts: at a keyword, or at the root of its crate. */
import { GLOBAL } from '../detail.ts'
import { type Meanings, NO_MEANINGS, parentsOf, type Scope, UNSEEN } from './definitions.ts'

export function keywordMeaning(scope: Scope, name: string): Meanings | undefined {
  switch (name) {
    case 'crate':
      return rootsOf(scope)
    case 'self':
      return [scope.module]
    case 'super':
      return parentsOf(scope.module)
    case GLOBAL:
      return NO_MEANINGS
    default:
      return undefined
  }
}

export function rootsOf({ unit }: Scope): Meanings {
  return unit.crates.map(({ root }) => root ?? UNSEEN)
}

export function isEdition2015({ unit }: Scope): boolean {
  return unit.crates[0].package?.isEdition2015 === true
}
