/** What each atom of a set holds. */
import {
  allDefinitions,
  type Definition,
  definitionAt,
  definitionIn,
  dependencyKindOf,
  isInTest,
  membersOf,
  overridesOf,
  typesBelow,
} from '../../graph/index.ts'
import { effectsOf, findUnit, isOperation, type Model } from '../../model/index.ts'
import {
  type CodeGraph,
  type FileLinks,
  isCallable,
  isTestFile,
  isType,
  NO_SYMBOL,
} from '../../source/index.ts'
import type { AtomNode, PatternNode } from '../../syntax/index.ts'
import { matchName, matchPath } from '../../util/globs.ts'
import { foldersAbove, memoize, parentOf } from '../../util/index.ts'
import type { Correspondence } from '../correspondence.ts'
import { mapFilesToPackages } from '../packages.ts'
import {
  type External,
  fileOf,
  isDefinition,
  isExternal,
  isSubpath,
  type Item,
  type Matcher,
} from './items.ts'

/** All that sets are made from. */
export interface Universe {
  readonly model: Model
  readonly graph: CodeGraph
  /** Every file that git would not ignore, assets too. */
  readonly files: readonly string[]
  /** The `tests` setting. */
  readonly tests?: readonly string[]
  /** Absent if no code is annotated. */
  readonly correspondence?: Correspondence
}

/** For what only Rust's links tell. A look at those of another file may have it parsed. */
export function rustLinksOf({ files }: CodeGraph, file: string): FileLinks | undefined {
  return file.endsWith('.rs') ? files.get(file)?.links : undefined
}

export function testsMatcher({
  graph,
  tests = [],
}: Pick<Universe, 'graph' | 'tests'>): (item: Item) => boolean {
  const globs = tests.map(matchPath)
  const isTest = memoize((file: string) => {
    const paths = [...foldersAbove(file), file]
    return (
      isTestFile(file) ||
      rustLinksOf(graph, file)?.testOnly === true ||
      globs.some((glob) => paths.some(glob))
    )
  })
  return (item) =>
    isDefinition(item)
      ? isTest(item.file) || isInTest(item)
      : !isExternal(item) && isTest(fileOf(item)!)
}

/** Any atom but the name of a part. `isTest` is that of `testsMatcher`. */
export function atomMatcher(
  atom: AtomNode,
  universe: Universe,
  isTest: (item: Item) => boolean,
): Matcher {
  switch (atom.kind) {
    case 'name':
      return builtInMatcher(atom.name.text, universe, isTest)
    case 'effect':
      return asOneMember(
        atom.name.text,
        (item) =>
          isExternal(item) &&
          effectsOf({ ...item, ...item.origin }).some((one) => one === atom.name.text),
      )
    case 'unit':
      return unitMatcher(atom.id, universe)
    case 'files':
    case 'each':
      return pathMatcher(atom)
    case 'package':
      return packageMatcher(atom.pattern, universe.graph)
    case 'global':
      return globalMatcher(atom.pattern)
    default:
      return codeMatcher(atom, universe.graph)
  }
}

function asOneMember(name: string, has: (item: Item, isNarrowed?: boolean) => boolean): Matcher {
  const member = { name }
  return (item, isNarrowed) => (has(item, isNarrowed) ? member : undefined)
}

function builtInMatcher(
  name: string,
  { graph }: Universe,
  isTest: (item: Item) => boolean,
): Matcher {
  const isPackage = (item: Item): item is External =>
    isExternal(item) && item.origin.kind === 'package'
  const listedAs = (kind: string) => (item: Item) =>
    isPackage(item) && dependencyKindOf(graph, item.file, item.origin) === kind
  if (name === 'rendering') {
    const member = { name, isRendering: true }
    return (item) => (isDefinition(item) && item.symbol.renders ? member : undefined)
  }

  const tests: Record<string, (item: Item) => boolean> = {
    all: (item) => !isExternal(item) && !isTest(item),
    tests: isTest,
    standard: (item) => isExternal(item) && item.origin.kind === 'standard',
    packages: isPackage,
    dev_packages: listedAs('development'),
    unlisted_packages: listedAs('unlisted'),
  }
  return asOneMember(name, tests[name])
}

function pathMatcher({ kind, pattern }: PatternNode): Matcher {
  const isMatch = matchPath(pattern)
  const folderAround = memoize((folder: string) =>
    ['', ...foldersAbove(`${folder}/`)].find(isMatch),
  )
  const memberOf = memoize((file: string) => {
    const folder = folderAround(parentOf(file))
    if (kind === 'each') return folder === undefined ? undefined : { name: folder, folder }
    if (folder === undefined && !isMatch(file)) return undefined
    return { name: pattern, folder: folder ?? parentOf(file) }
  })
  return (item) => (isExternal(item) ? undefined : memberOf(fileOf(item)!))
}

/** Whether the path, or a start of it, is what the pattern names. */
function startsLike(
  path: readonly string[],
  separator: string,
  isMatch: (name: string) => boolean,
): boolean {
  return path.some((_, at) => isMatch(path.slice(0, at + 1).join(separator)))
}

export function packageMatcher(pattern: string, { manifests }: CodeGraph): Matcher {
  const isMatch = matchName(pattern.replace(/^node:/, '').replaceAll('::', '/'))
  // Cargo's packages have `-` where their crates have `_`.
  const isCrate = matchName(pattern.replaceAll('-', '_').replaceAll('::', '/'))
  const packageOf = mapFilesToPackages(manifests)
  const external = { name: pattern }
  // `fs/promises` is also `import { promises } from 'fs'`, but `icons/*` is not the index of `icons`.
  const namesSubpaths = pattern.endsWith('*')

  const memberOf = memoize((file: string) => {
    const { name, folder = '' } = packageOf(file) ?? {}
    if (!name || folder === '') return undefined
    const subpath = file.slice(folder.length + 1).replace(/^src\/|\.\w+$/g, '')
    return startsLike([name, ...subpath.split('/')], '/', isMatch)
      ? { name: pattern, folder }
      : undefined
  })
  return (item) => {
    if (isSubpath(item) && startsLike(item.name.split('/'), '/', isMatch)) {
      return { name: pattern, folder: packageOf(item.file)!.folder }
    }
    if (!isExternal(item)) return memberOf(fileOf(item)!)
    const { origin, language } = item
    if (origin.kind === 'global') return undefined
    const separator = language === 'python' && pattern.includes('.') ? '.' : '/'
    const path = (namesSubpaths && item.modulePath) || origin.path
    return startsLike(path, separator, language === 'rust' ? isCrate : isMatch)
      ? external
      : undefined
  }
}

export function globalMatcher(pattern: string): Matcher {
  const isMatch = matchName(pattern.replace(/^(?:window|globalThis|self)\./, ''))
  // Node's `process` and `console` are the same objects when they are imported.
  const isGlobal = ({ origin: { kind, path } }: External): boolean =>
    kind === 'global' || (kind === 'standard' && (path[0] === 'process' || path[0] === 'console'))
  return asOneMember(
    pattern,
    (item) => isExternal(item) && isGlobal(item) && startsLike(item.origin.path, '.', isMatch),
  )
}

function codeMatcher({ kind, pattern }: PatternNode, graph: CodeGraph): Matcher {
  const isMatch = matchName(pattern)
  const hasOwner = pattern.includes('::')
  const named = (test: (definition: Definition) => unknown): Definition[] =>
    allDefinitions(graph).filter(test)

  function functions(): Definition[] {
    const found = named(
      ({ symbol, name }) => isCallable(symbol) && isMatch(hasOwner ? name : symbol.name),
    )
    return hasOwner
      ? found.flatMap((method) => [method, ...overridesOf(graph, method).keys()])
      : found
  }
  const definitions: Partial<Record<typeof kind, () => Iterable<Definition>>> = {
    fn: functions,
    class: () => named(({ symbol }) => isType(symbol) && isMatch(symbol.name)),
    extends: () => typesBelow(graph, isMatch),
    decorated: () => named(({ symbol }) => symbol.decorators?.some(isMatch)),
  }
  const isInside = insideMatcher(definitions[kind]!(), graph)

  // A package's code is not read, so only the capital tells its classes from its functions.
  const namesClass = kind === 'class' || (kind === 'fn' && !hasOwner && /^\{?\p{Lu}/u.test(pattern))
  function isNamed({ origin: { path } }: External): boolean {
    if (kind === 'fn' && isMatch(path.slice(hasOwner ? -2 : -1).join('::'))) return true
    return namesClass && path.slice(1).some(isMatch)
  }
  return asOneMember(`${kind} "${pattern}"`, (item, isNarrowed) =>
    isExternal(item) ? isNarrowed === true && isNamed(item) : isInside(item),
  )
}

/** In a clause about imports, it holds the files that its code is in. */
function unitMatcher(id: string, { model, graph, correspondence }: Universe): Matcher {
  const unit = findUnit(model, id)!
  const anchored = (correspondence?.anchors ?? [])
    .filter(
      (anchor) =>
        anchor.unit === unit || (!isOperation(unit) && anchor.unit.id.startsWith(`${id}::`)),
    )
    .flatMap((anchor) => (anchor.symbol ? definitionAt(graph, anchor) : []))
  const isInside = insideMatcher(anchored, graph)
  const files = new Set(anchored.map(({ file }) => file))
  return asOneMember(`$${id}`, (item) =>
    isDefinition(item) || isExternal(item) ? isInside(item) : files.has(fileOf(item)!),
  )
}

/** A function or a type stands for all the code inside it. */
function insideMatcher(
  definitions: Iterable<Definition>,
  graph: CodeGraph,
): (item: Item) => boolean {
  const outer = new Set(
    [...definitions].flatMap((one) => (isType(one.symbol) ? [one, ...membersOf(graph, one)] : one)),
  )
  return (item) => {
    if (!isDefinition(item)) return false
    const { facts } = item
    for (let at = item.index; at !== NO_SYMBOL; at = facts.symbols[at].parent) {
      if (outer.has(definitionIn(facts, at))) return true
    }
    return false
  }
}
