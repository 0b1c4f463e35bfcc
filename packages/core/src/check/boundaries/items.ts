/** What a set can hold, and what a chain can lead to. */
import type { Definition } from '../../graph/index.ts'
import type { LanguageName, Origin } from '../../source/index.ts'

/** One import or use of something from outside the project. */
export interface External {
  readonly origin: Origin
  /** As messages show it. */
  readonly name: string
  /** Where it is imported or used. */
  readonly file: string
  readonly language: LanguageName
  readonly withoutArguments?: boolean
  /** For an import in TypeScript: the origin's path as the specifier has it, without the imported name. */
  readonly modulePath?: readonly string[]
}

/** A file of a workspace package, as one import names it. `lib/a` and `src/a` may be one file. */
export interface Subpath {
  readonly file: string
  /** With the name of the package before it. */
  readonly name: string
  readonly isSubpath: true
}

/** A string is a file, by its root-relative path. */
export type Item = string | Definition | External | Subpath

export const isSubpath = (item: Item): item is Subpath =>
  typeof item !== 'string' && 'isSubpath' in item

export const isExternal = (item: Item): item is External =>
  typeof item !== 'string' && 'origin' in item

export const isDefinition = (item: Item): item is Definition =>
  typeof item !== 'string' && 'symbol' in item

/** The project's file that it is, or stands in. */
export function fileOf(item: Item): string | undefined {
  if (typeof item === 'string') return item
  return isExternal(item) ? undefined : item.file
}

export function nameOf(item: Item): string {
  if (typeof item === 'string') return item
  return isDefinition(item) && item.symbol.kind === 'module' && item.index < 0
    ? item.file
    : item.name
}

/** For messages alone. Every route of SvelteKit has a `+page`, so that is shown with its folder. */
export function shownNameOf(item: Item): string {
  const name = nameOf(item)
  if (!isDefinition(item) || !name.startsWith('+')) return name
  const folders = item.file.split('/').slice(0, -1)
  const named = folders.findLastIndex((folder) => !/^[[(]/.test(folder))
  return [...folders.slice(Math.max(named, 0)), name].join('/')
}

/** One of the things that `independent`, `acyclic each` and `exposes` tell apart. */
export interface Member {
  readonly name: string
  /** The folder that `exposes` names files from. */
  readonly folder?: string
  /** It is held by `rendering`, so only what runs at once counts. */
  readonly isRendering?: boolean
}

/**
 * The member that holds the item, or `undefined` if the set does not. A name such as `fn "write*"`
 * holds an external thing only if `isNarrowed`: where another set has picked that thing already.
 */
export type Matcher = (item: Item, isNarrowed?: boolean) => Member | undefined
