/** Finds what a caller asks to use. It refuses a name that it does not know, since a typo would pass. */
import { normalize } from 'pathe'
import { packagesIn } from '../../check/index.ts'
import { UsageError } from '../../diagnostics/index.ts'
import {
  type Definition,
  definitionsByName,
  dependencyKindOf,
  importsIn,
  isInTest,
} from '../../graph/index.ts'
import { effectsOf } from '../../model/index.ts'
import type { LanguageName, Origin } from '../../source/index.ts'
import { atomsOf } from '../../syntax/index.ts'
import { childOf, parentOf } from '../../util/index.ts'
import type { Target } from '../boundaries/uses.ts'
import { type QueryContext, requireModel } from '../context.ts'
import { allExternals, externalNames, parseGlobal, parsePackage } from './externals.ts'
import { findPath, nearestPaths } from './files.ts'
import { nearestNames, suggest } from './nearest.ts'
import {
  ANY_SYMBOL,
  findSymbols,
  isPath,
  parsePosition,
  symbolsNamed,
  type Wanted,
} from './symbols.ts'

export const TARGET_KINDS = ['file', 'function', 'package', 'global'] as const

/** Where it would be used. */
interface UsedIn {
  readonly file: string
  readonly language: LanguageName
}

export function allFiles(context: QueryContext): readonly string[] {
  return requireModel(context).boundaries?.sets.universe.files ?? [...context.graph.files.keys()]
}

export function findOneSymbol(context: QueryContext, symbol: string, wanted: Wanted): Definition {
  const found = findSymbols(context, { symbol }, wanted)
  const real = found.filter((one) => !isInTest(one))
  if (found.length === 1 || real.length === 1) return real[0] ?? found[0]
  const places = found.map((one) => `${context.showPath(one.file)}:${one.symbol.line}`)
  throw new UsageError(`\`${symbol}\` may mean ${found.length} symbols`, suggest(places, ''))
}

export function findTarget(
  context: QueryContext,
  text: string,
  from: UsedIn,
  given: Target['kind'] | undefined,
): Target {
  const imported =
    given === 'function' || given === 'global' ? undefined : fileBehind(context, text, from)
  if (imported) return { kind: 'file', file: imported }

  const kind = given ?? guessKind(context, text, from)
  if (kind === 'file') return { kind, file: findPath(context, text, allFiles(context)) }
  if (kind === 'function') return { kind, definition: findOneSymbol(context, text, ANY_SYMBOL) }
  if (kind === 'global') return { kind, origin: parseGlobal(text) }

  const parsed = parsePackage(text, from.language)
  if (!parsed) {
    throw new UsageError(`\`${text}\` is no name of a package`, 'for a path, give `kind=file`')
  }
  const own = [...packagesIn(context.graph.manifests).values()].find(
    ({ name, folder }) =>
      folder !== '' && name.replaceAll('-', '_') === parsed.origin.path[0].replaceAll('-', '_'),
  )
  if (!own) return { kind, ...parsed }
  const help = `name the file in ${context.showPath(own.folder)} that the import would lead to`
  throw new UsageError(`\`${own.name}\` is a package of this project`, help)
}

/** The file that a specifier leads to: a relative one, or an alias that the code has already. */
function fileBehind(context: QueryContext, specifier: string, from: UsedIn): string | undefined {
  const { graph } = context
  const files = allFiles(context)
  const isRelative = /^\.\.?(?:\/|$)/.test(specifier)
  const exact = isRelative || specifier.includes('.') ? context.resolvePath(specifier) : undefined
  if (exact !== undefined && files.includes(exact)) return exact

  if (!isRelative) {
    // An alias may lead elsewhere in each package, so the nearest importer tells best.
    for (let folder = parentOf(from.file); ; folder = parentOf(folder)) {
      const found = [...graph.files]
        .filter(
          ([file, { facts }]) =>
            file.startsWith(childOf(folder, '')) && facts.language === from.language,
        )
        .flatMap(([file]) => importsIn(graph, file))
        .find(({ site, link }) => site.name === specifier && link.status !== 'unresolved')
      if (found) return found.link.status === 'resolved' ? found.link.targets[0] : undefined
      if (folder === '') break
    }
  }
  if (!specifier.includes('/')) return undefined

  const stem = isRelative
    ? normalize(childOf(parentOf(from.file), specifier))
    : specifier.replace(/^[@~#]\//, '')
  const stems = [stem, stem.replace(/\.[cm]?jsx?$/, ''), `${stem}/index`]
  const ends = (path: string): boolean =>
    stems.some((one) => path === one || (!isRelative && path.endsWith(`/${one}`)))
  const matches = files.filter(
    (file) => ends(file) || (graph.files.has(file) && ends(file.replace(/\.\w+$/, ''))),
  )
  if (matches.length === 1) return matches[0]
  return isRelative && /^(?!\.\.).*\.\w+$/.test(stem) ? stem : undefined
}

function guessKind(
  context: QueryContext,
  text: string,
  { file, language }: UsedIn,
): Target['kind'] {
  const { graph } = context
  const { model } = requireModel(context)
  if (parsePosition(text)) return 'function'

  const atoms = [
    ...[...model.parts.values()].map(({ node }) => node.set),
    ...[...model.boundaries.values()].flatMap(({ node }) =>
      node.clauses.flatMap(({ sets }) => sets),
    ),
  ].flatMap(atomsOf)
  function isKnown({ kind, path }: Origin): boolean {
    const word = kind === 'global' ? 'global' : 'package'
    return (
      kind === 'standard' ||
      effectsOf({ language, kind, path, withoutArguments: true }).length > 0 ||
      atoms.some((atom) => atom.kind === word && atom.pattern.split('.')[0] === path[0]) ||
      allExternals(graph).some(
        (one) =>
          one.language === language && one.origin.kind === kind && one.origin.path[0] === path[0],
      )
    )
  }
  const isListed = (origin: Origin): boolean =>
    dependencyKindOf(graph, file, origin) !== 'unlisted' &&
    [...graph.manifests.values()].some((manifest) => manifest.includes(`"${origin.path[0]}"`))

  const origin = parsePackage(text, language)?.origin
  const isGlobal = /^[\w$.]+(?:\(\))?$/.test(text) && isKnown(parseGlobal(text))
  const isPackage = origin !== undefined && (isKnown(origin) || isListed(origin))
  const symbols = isPath(text) ? [] : symbolsNamed(graph, text)
  // A method may well have the name of a package or a global.
  const isOwn = symbols.some(({ name, symbol }) => name === text && symbol.exported)
  if (isOwn && (isGlobal || isPackage)) {
    const other = isGlobal ? 'global' : 'package'
    throw new UsageError(
      `\`${text}\` names a ${other}, and code of the project`,
      `give \`kind=${other}\` or \`kind=function\``,
    )
  }
  if (isGlobal) return 'global'
  if (isPackage) return 'package'
  if (symbols.length > 0) return 'function'

  const files = allFiles(context)
  const isFile =
    !/^[@~#]/.test(text) &&
    ((isPath(text) && /\.\w+$/.test(text)) || files.some((one) => one.endsWith(`/${text}`)))
  if (isFile) return 'file'

  const near = text.includes('/')
    ? nearestPaths(text, files).map(context.showPath)
    : nearestNames(text, [...externalNames(graph), ...definitionsByName(graph).keys()])
  const forNew = 'for one that is new to the project, give `kind`'
  throw new UsageError(
    `the project knows no file, function, package or global \`${text}\``,
    near.length > 0 ? `${suggest(near, '')} Or, ${forNew}` : forNew,
  )
}
