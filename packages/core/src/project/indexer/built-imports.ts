/** Asks a running bundler where imports lead, and keeps the answers that differ from ours. */
import { keepIfEqual } from '../../host/index.ts'
import {
  builtImportKey,
  type BuiltImports,
  type BuiltTarget,
  type CodeGraph,
  type ImportLink,
  type ImportSite,
  isErased,
  isTestFile,
} from '../../source/index.ts'
import type { ModuleDetail } from '../../source/typescript/modules/detail.ts'
import { childOf, foldersAbove, isWithin, pathWithin } from '../../util/index.ts'
import { languageOf } from './kinds.ts'

export interface ImportQuestion {
  readonly importer: string
  readonly specifier: string
  readonly kind: 'import' | 'require' | 'dynamic'
}

/** Paths are real and absolute. */
export interface Bundler {
  /** The app's folder. */
  readonly root: string
  /** The files that it has loaded. Absent before a build, when all that `entries` import counts. */
  readonly loaded?: readonly string[]
  /** Unless they are all source files, every file of the app's package stands in for them. */
  readonly entries?: readonly string[]
  /** No target if it finds none, or leaves the import to be resolved at run time. */
  resolve(question: ImportQuestion): Promise<readonly BuiltTarget[]>
}

export interface Answers {
  readonly imports: BuiltImports
  /** The keys of those that lead nowhere without the bundler. */
  readonly missing: ReadonlySet<string>
}

export const NO_ANSWERS: Answers = { imports: new Map(), missing: new Set() }

/** A plugin may hold a file open for each question. */
const FILES_AT_ONCE = 32

/**
 * A bundler is the truth for the files in its build. Of the app's other files, and of imports that
 * are erased, it is asked only what was not found. `earlier` is what the graph was linked with.
 */
export async function askBundler(
  bundler: Bundler,
  root: string,
  graph: CodeGraph,
  earlier: Answers,
): Promise<Answers> {
  const isScript = (file: string): boolean =>
    graph.files.has(file) && languageOf(file) === 'typescript'
  const fileAt = (path: string): string[] => {
    const file = pathWithin(root, path)
    return file && isScript(file) ? [file] : []
  }
  const ofApp = filesOfApp(graph, pathWithin(root, bundler.root) ?? '')
  const entries = bundler.entries?.flatMap(fileAt) ?? []
  const hasEntries = entries.length > 0 && entries.length === bundler.entries!.length
  const inBuild = new Set(bundler.loaded?.flatMap(fileAt) ?? (hasEntries ? entries : ofApp))
  const answers = new Map<string, readonly BuiltTarget[]>()
  const missing = new Set<string>()

  async function ask(file: string): Promise<void> {
    const { facts, links } = graph.files.get(file)!
    for (const [at, site] of facts.imports.entries()) {
      const link = links.imports[at]
      const key = builtImportKey(file, site.name)
      const isBuilt = inBuild.has(file) && !isErased(site, link)
      const isMissing =
        link.status === 'unresolved' || link.notFound === 'uninstalled' || earlier.missing.has(key)
      // To be asked about a standard module, a build for browsers would warn once more.
      const isWanted = isMissing || (isBuilt && link.origin?.kind !== 'standard')
      const brings = isBuilt && !bundler.loaded
      if (brings && site.pattern) {
        for (const next of link.targets.filter(isScript)) inBuild.add(next)
      }
      if (!isWanted || site.pattern || site.computed) continue

      const kind = kindOf(site, (facts.detail as ModuleDetail).imports[at].isRequire)
      const importer = childOf(root, file)
      const targets = await bundler.resolve({ importer, specifier: site.name, kind })
      if (targets.length > 0 && (earlier.imports.has(key) || !agrees(link, targets, root))) {
        answers.set(key, targets)
        if (isMissing) missing.add(key)
      }
      if (brings) for (const next of targets.flatMap(pathsOf).flatMap(fileAt)) inBuild.add(next)
    }
  }

  const asked = new Set<string>()
  async function askAll(files: Iterable<string>): Promise<void> {
    const batch: Promise<void>[] = []
    for (const file of files) {
      if (asked.has(file)) continue
      asked.add(file)
      batch.push(ask(file))
      if (batch.length === FILES_AT_ONCE) await Promise.all(batch.splice(0))
    }
    await Promise.all(batch)
  }
  while (asked.size < inBuild.size) await askAll(inBuild)
  await askAll(ofApp)
  return { imports: keepIfEqual(earlier.imports, answers), missing }
}

function kindOf({ dynamic }: ImportSite, isRequire: boolean | undefined): ImportQuestion['kind'] {
  if (isRequire) return 'require'
  return dynamic ? 'dynamic' : 'import'
}

const pathsOf = (target: BuiltTarget): string[] =>
  typeof target === 'object' && 'path' in target ? [target.path] : []

function agrees(
  link: ImportLink,
  [target, ...others]: readonly BuiltTarget[],
  root: string,
): boolean {
  if (others.length > 0) return false
  if (link.status === 'resolved') return pathsOf(target)[0] === childOf(root, link.targets[0])
  const paths = typeof target === 'object' && 'imports' in target ? target.imports : pathsOf(target)
  const isInstalled = paths.every((path) => path.includes('/node_modules/'))
  return link.status === 'external' && !link.notFound && isInstalled
}

/** Those below the app's folder, without tests and without other packages. */
function filesOfApp({ files, manifests }: CodeGraph, folder: string): string[] {
  const isOtherPackage = (one: string): boolean =>
    one.length > folder.length && manifests.has(`${one}/package.json`)
  return [...files.keys()].filter(
    (file) =>
      isWithin(file, folder) &&
      languageOf(file) === 'typescript' &&
      !isTestFile(file) &&
      !foldersAbove(file).some(isOtherPackage),
  )
}
