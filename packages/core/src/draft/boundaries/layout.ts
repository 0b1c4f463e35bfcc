/** The parts that a project's packages and folders suggest. */
import { compareText } from '../../diagnostics/index.ts'
import { childOf, foldersAbove, globOf, groupBy, isWithin, parentOf } from '../../util/index.ts'
import { stemOf } from '../plan/names.ts'
import { pathFrom } from '../plan/selection.ts'
import { lastNameOf } from './globs.ts'
import type { Survey } from './survey.ts'

/** Files that belong together: a package, a folder, a module, or one role in every feature. */
export interface Block {
  readonly name: string
  readonly globs: readonly string[]
  readonly files: readonly string[]
  /** Its folder, if it has just one. */
  readonly folder?: string
  /** The folders in it are siblings of one kind, such as features. */
  readonly isFamily?: boolean
  /** The folders of packages that only their names show to be of one kind, such as `*-plugin`. */
  readonly kin?: readonly string[]
}

export const foldersOf = ({ folder, kin }: Block): readonly string[] =>
  kin ?? (folder === undefined ? [] : [folder])

/** Blocks that may be layers of each other. */
export interface Scope {
  readonly folder: string
  readonly blocks: readonly Block[]
  readonly files: readonly string[]
}

export interface Layout {
  /** The whole project: its packages, or the folders of its only one. */
  readonly top: Scope
  /** The insides of the largest packages, or of a folder that holds much of the only one. */
  readonly inner: readonly Scope[]
  readonly families: readonly Block[]
  /** What recurs in the members of each family, and in the folders of each scope. */
  readonly roles: ReadonlyMap<Block | Scope, readonly Block[]>
  /** The paths that hold the shipped code. */
  readonly roots: readonly string[]
}

const MOST_BLOCKS = 60
const MOST_INNER = 2
const MOST_CONTAINERS = 3
const MOST_FAMILIES = 3
const LEAST_FILES_INSIDE = 20
const FAMILY =
  /^(?:features|modules|domains|(?:bounded[-_])?contexts|slices|widgets|entities|apps|services|plugins|extensions|integrations|adapters|connectors)$/
/** The folders in these follow addresses or screens, and are no layers. */
const OF_SCREENS = /^(?:routes|pages|views|screens|components)$/
const LEAST_KIN = 3
const KIND = 'plugin|adapter|driver|provider|connector|integration|extension|feature|service|app'
const KIN_NAME = new RegExp(`^(${KIND})-.+$|^.+-(${KIND})$`)
const ENTRY = /^(?:index|main|lib|mod|__init__|__main__)$/

export const singular = (name: string): string =>
  name.replace(/ies$/, 'y').replace(/(?<=[^su])s$/, '')

export const bySize = (a: Pick<Block, 'files'>, b: Pick<Block, 'files'>): number =>
  b.files.length - a.files.length || compareText(a.files[0], b.files[0])

export function layoutOf({ shipped, packageOf }: Survey): Layout {
  const byPackage = groupBy(shipped, packageOf)
  // A package inside another is a part of that one.
  const outermost = (file: string): string =>
    foldersAbove(file).find((folder) => byPackage.has(folder)) ?? ''
  const packages = [...groupBy(shipped, outermost)]
    .map(([folder, files]) => ({ folder, files, scope: scopeAt(folder, files, shipped.length) }))
    .sort(bySize)

  const root = packages.find(({ folder }) => folder === '')?.scope
  const ofRoot = root?.folder ? [folderBlock(root.folder, root.files)] : (root?.blocks ?? [])
  const others = packages
    .filter(
      ({ folder }) => folder && !ofRoot.some((own) => own.folder && isWithin(folder, own.folder)),
    )
    .map(({ folder, files }) => folderBlock(folder, files))
  const isWorkspace = packages.length > 1 && others.length > 0
  const top = isWorkspace
    ? workspaceOf([...ofRoot, ...others])
    : (root ?? packages[0]?.scope ?? scopeAt('', [], 0))
  const insides = isWorkspace ? packages : containersIn(top, shipped.length)
  const inner = insides
    .filter(({ files }) => files.length >= Math.max(LEAST_FILES_INSIDE, shipped.length / 10))
    .map(({ scope }) => scope)
    .filter((scope) => scope !== top && scope.folder !== '')
    .slice(0, MOST_INNER)

  const scopes = [top, ...inner]
  const families = scopes
    .flatMap(({ blocks }) => blocks.filter((one) => one.isFamily))
    .slice(0, MOST_FAMILIES)
  const roles = new Map(
    [...families, ...scopes].map((one) => [
      one,
      one.folder ? rolesIn(one.folder, one.files, 'isFamily' in one) : [],
    ]),
  )
  return { top, inner, families, roles, roots: rootsOf(top) }
}

/** Where the source has only a few folders, such as `lib` and `routes`, its parts are one level down. */
function containersIn(
  { blocks, files: all }: Scope,
  inProject: number,
): { files: readonly string[]; scope: Scope }[] {
  const folders = blocks.filter(({ folder }) => folder !== undefined)
  if (folders.length > MOST_CONTAINERS) return []
  return folders
    .filter(
      ({ name, files, isFamily }) =>
        !isFamily && !OF_SCREENS.test(name) && files.length * 4 >= all.length,
    )
    .map(({ folder = '', files }) => {
      // A module of Rust or Python may have a file beside its folder.
      const inside = files.filter((file) => isWithin(file, folder))
      return { files, scope: scopeAt(folder, inside, inProject) }
    })
    .filter(({ scope }) => scope.blocks.length > 2)
}

/** A folder of packages stands for them, so that it takes in those to come. */
function rootsOf({ folder, blocks }: Scope): string[] {
  if (folder) return [globOf(folder)]
  const roots = blocks.flatMap((block) => {
    const [first = ''] = foldersOf(block)
    return parentOf(first) ? globOf(first.split('/')[0]) : block.globs
  })
  return [...new Set(roots)]
}

function folderBlock(folder: string, files: readonly string[]): Block {
  return { name: lastNameOf(folder), globs: [globOf(folder)], folder, files }
}

/** The packages in a folder such as `apps` are one family. */
function workspaceOf(packages: readonly Block[]): Scope {
  const files = packages.flatMap((one) => one.files)
  const byParent = groupBy(packages, ({ folder = '' }) => parentOf(folder))
  const blocks = [...byParent].flatMap(([parent, own]) => {
    if (own.length < 2 || !FAMILY.test(lastNameOf(parent))) return withKinJoined(parent, own)
    const inside = own.flatMap((one) => one.files)
    return { ...folderBlock(parent, inside), isFamily: true }
  })
  return { folder: '', blocks: blocks.sort(bySize).slice(0, MOST_BLOCKS), files }
}

function withKinJoined(parent: string, packages: readonly Block[]): Block[] {
  const patternOf = ({ folder = '' }: Block): string | undefined => {
    const [, prefix, suffix] = KIN_NAME.exec(lastNameOf(folder)) ?? []
    return prefix ? `${prefix}-*` : suffix && `*-${suffix}`
  }
  return [...groupBy(packages, patternOf)].flatMap(([pattern, own]) => {
    if (!pattern || own.length < LEAST_KIN) return own
    return {
      name: `${pattern.replace(/\W/g, '')}s`,
      globs: [childOf(globOf(parent), pattern)],
      files: own.flatMap((one) => one.files),
      kin: own.flatMap(foldersOf),
    }
  })
}

/** By the name of the folder in `folder` that holds them. Those right in it have the empty name. */
export function byChild(folder: string, files: readonly string[]): Map<string, string[]> {
  return groupBy(files, (file) => /^([^/]*)\//.exec(pathFrom(folder, file))?.[1] ?? '')
}

/** Goes down to where the code parts ways: `src`, or a Python package. */
function scopeAt(folder: string, files: readonly string[], inProject: number): Scope {
  let children = byChild(folder, files)
  for (;;) {
    const names = [...children.keys()].filter(Boolean)
    const isOnly = (name: string): boolean =>
      (names.length === 1 ||
        children.get(name)!.includes(childOf(folder, `${name}/__init__.py`))) &&
      children.get(name)!.length >= 0.8 * files.length
    const main = names.find(
      (name) => name === 'src' && children.get(name)!.length * 2 >= files.length,
    )
    const next = main ?? names.find(isOnly)
    if (next === undefined || (FAMILY.test(next) && main === undefined)) break
    folder = childOf(folder, next)
    files = children.get(next)!
    children = byChild(folder, files)
  }

  const blocks = new Map<string, Block>()
  for (const [name, own] of children) {
    const path = childOf(folder, name)
    if (name) blocks.set(name, { ...folderBlock(path, own), isFamily: isFamily(path, own) })
  }
  // In Python and Rust a file is a module like any folder. Elsewhere, only in a small, flat project.
  const isFlat = blocks.size < 2 && inProject < LEAST_FILES_INSIDE
  for (const file of children.get('') ?? []) {
    const name = stemOf(file)
    if (ENTRY.test(name) || !(isFlat || /\.(?:py|rs)$/.test(file))) continue
    const { globs = [], files: others = [], ...rest } = blocks.get(name) ?? {}
    blocks.set(name, { ...rest, name, globs: [...globs, globOf(file)], files: [...others, file] })
  }
  return { folder, files, blocks: [...blocks.values()].sort(bySize).slice(0, MOST_BLOCKS) }
}

function isFamily(folder: string, files: readonly string[]): boolean {
  const members = byChild(folder, files)
  const loose = members.get('')?.length ?? 0
  members.delete('')
  if (members.size < 2 || loose * 3 > files.length) return false
  if (FAMILY.test(lastNameOf(folder))) return true
  const common = rolesIn(folder, files).filter(
    (role) => byChild(folder, role.files).size > Math.max(3, members.size / 2),
  )
  return common.length >= 2
}

/** What recurs in the folders of `folder`: `domain/`, `views.py` or `*.service.ts`. */
function rolesIn(folder: string, files: readonly string[], areSiblings = false): Block[] {
  const members = byChild(folder, files)
  members.delete('')
  function roleOf(file: string): string {
    const [, name, below] = pathFrom(folder, file).split('/')
    if (below !== undefined) return `${globOf(name)}/`
    const role = globOf(name).replace(/^.+(?=\.[a-z]+\.\w+$)/, '*')
    // `Table.vue` is named for a thing that it shows, and not for a role.
    return ENTRY.test(stemOf(name)) || /^[A-Z]/.test(role) ? '' : role
  }

  const byRole = [...groupBy([...members.values()].flat(), roleOf)]
  const recurs = (own: string[]): boolean =>
    byChild(folder, own).size >= Math.max(areSiblings ? 2 : 3, members.size / 5)
  const recurring = byRole.filter(([role, own]) => role && recurs(own))
  // Among a few modules with the same folders, one that only some have yet is of the same plan.
  const hasPlan =
    areSiblings && members.size <= 4 && recurring.filter(([role]) => role.endsWith('/')).length >= 2
  return (hasPlan ? byRole.filter(([role]) => role.endsWith('/')) : recurring)
    .map(([role, own]) => ({
      name: role.replace(/^\*\.|\/$|\.\w+$/g, ''),
      globs: [childOf(globOf(folder), `*/${role.replace(/\/$/, '')}`)],
      files: own,
    }))
    .sort(bySize)
    .slice(0, MOST_BLOCKS)
}
