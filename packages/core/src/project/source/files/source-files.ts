import { lstatSync, realpathSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { UsageError } from '../../../diagnostics/index.ts'
import { isManifest, languageOf } from './kinds.ts'
import { foldersAbove, pathWithin } from './paths.ts'
import { FileReader, unreadable, type FileText } from './reader.ts'
import { readResolverInputs } from './resolver-inputs.ts'
import { createSelection, type Selection, type SelectionOptions } from './selection.ts'
import { walk, type Tree } from './walk.ts'

export interface SourceFilesOptions extends SelectionOptions {
  root: string
}

/** A project's files at one moment. Paths are relative to the root, with `/`, and sorted. */
export interface SourceSnapshot {
  /** The source files. Unchanged text keeps its object from one snapshot to the next. */
  readonly sources: ReadonlyMap<string, FileText>
  /** The text of each `package.json`, `Cargo.toml` and `pyproject.toml`. */
  readonly manifests: ReadonlyMap<string, string>
  /** The manifests and tsconfig files inside the root, with what those extend. */
  readonly configs: ReadonlyMap<string, FileText>
  /** The folders that were searched. The root is the empty path. */
  readonly folders: readonly string[]
  /** The folders that could not be searched, each with the reason. */
  readonly unreadableFolders: ReadonlyMap<string, string>
  /** The absolute path of each manifest, tsconfig and ignore file that has a say. */
  readonly configFiles: readonly string[]
  /** Rises whenever anything changes besides the text of source files. */
  readonly layoutVersion: number
}

const OWN_CONFIG = /^(?!(?:.*\/)?node_modules\/).*\.(?:json|toml)$/s

/** What a tree's files are. */
interface Listing {
  manifests: string[]
  sources: [file: string, absolute: string][]
}

interface State {
  snapshot: SourceSnapshot
  tree: Tree
  listing: Listing
  /** By absolute path. Those that were looked for in vain are here too, since they may appear. */
  configs: Map<string, FileText | undefined>
}

/** Finds and reads a project's source, and loads no parser. With no change, a snapshot is reused. */
export class SourceFiles {
  /** With symbolic links resolved. */
  readonly root: string
  readonly #givenRoot: string
  readonly #selection: Selection
  readonly #reader = new FileReader()
  #state: State | undefined

  constructor(options: SourceFilesOptions) {
    this.#givenRoot = resolve(options.root)
    this.root = realFolder(this.#givenRoot)
    this.#selection = createSelection(this.#givenRoot, options)
  }

  /** Finds every change by itself. */
  refresh(): SourceSnapshot {
    this.#state = this.#reader.keepingOnly(() => this.#scan())
    return this.#state.snapshot
  }

  /** Takes in files or folders that were created, changed or deleted, absolute or relative. */
  update(changedPaths: Iterable<string>): SourceSnapshot {
    const state = this.#state
    if (!state) return this.refresh()

    const { sources } = state.snapshot
    const edits: [string, FileText][] = []
    for (const changed of changedPaths) {
      const path = this.pathOf(changed)
      if (path === undefined || this.#holdsConfig(state, path)) return this.refresh()
      if (foldersAbove(path).some((folder) => state.tree.skippedFolders.has(folder))) continue

      const content = sources.has(path) ? this.#readPlainFile(path) : undefined
      if (!content) return this.refresh()
      if (content !== sources.get(path)) edits.push([path, content])
    }

    if (edits.length > 0) {
      const edited = new Map(sources)
      for (const [path, content] of edits) edited.set(path, content)
      state.snapshot = { ...state.snapshot, sources: edited }
    }
    return state.snapshot
  }

  /** A path as snapshots spell it, or `undefined` if it is outside the root. */
  pathOf(path: string): string | undefined {
    const absolute = resolve(this.root, path)
    return pathWithin(this.root, absolute) ?? pathWithin(this.#givenRoot, absolute)
  }

  #holdsConfig({ configs }: State, path: string): boolean {
    const absolute = join(this.root, path)
    return [...configs.keys()].some((config) => config.startsWith(absolute))
  }

  #readPlainFile(path: string): FileText | undefined {
    const absolute = join(this.root, path)
    try {
      return lstatSync(absolute).isFile() ? this.#reader.read(absolute) : undefined
    } catch {
      return undefined
    }
  }

  #scan(): State {
    const configs: State['configs'] = new Map()
    const readConfig = (path: string): string | undefined => {
      if (!configs.has(path)) configs.set(path, this.#reader.read(path))
      return configs.get(path)?.text
    }
    const tree = walk(this.root, this.#selection, readConfig)
    readResolverInputs(this.root, tree.files, readConfig)

    const before = this.#state
    const isListed = before && sameItems(before.tree.files, tree.files)
    const listing = isListed ? before.listing : this.#list(tree)
    const manifests = new Map(
      listing.manifests.map((file) => [file, readConfig(join(this.root, file)) ?? '']),
    )
    const sources = new Map<string, FileText>()
    for (const [file, absolute] of listing.sources) {
      const content = this.#reader.read(absolute)
      if (content) sources.set(file, content)
    }

    if (before && hasLayout(before, tree, configs, sources)) {
      const isSame = sameEntries(before.snapshot.sources, sources)
      return {
        tree,
        listing,
        configs,
        snapshot: isSame ? before.snapshot : { ...before.snapshot, sources },
      }
    }
    const snapshot = {
      sources,
      manifests,
      configs: this.#ownConfigs(configs),
      folders: tree.folders,
      unreadableFolders: tree.unreadableFolders,
      configFiles: [...configs.keys()].filter((path) => configs.get(path)).sort(),
      layoutVersion: (before?.snapshot.layoutVersion ?? 0) + 1,
    }
    return { tree, listing, configs, snapshot }
  }

  #ownConfigs(configs: State['configs']): Map<string, FileText> {
    const own = new Map<string, FileText>()
    for (const path of [...configs.keys()].sort()) {
      const [file, content] = [pathWithin(this.root, path), configs.get(path)]
      if (file && content && OWN_CONFIG.test(file)) own.set(file, content)
    }
    return own
  }

  #list({ files }: Tree): Listing {
    const sources = files.filter((file) => languageOf(file) && this.#selection.takesFile(file))
    return {
      manifests: files.filter(isManifest),
      sources: sources.map((file) => [file, join(this.root, file)]),
    }
  }
}

function sameItems(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((item, at) => item === b[at])
}

function hasLayout(
  state: State,
  tree: Tree,
  configs: State['configs'],
  sources: SourceSnapshot['sources'],
): boolean {
  const known = state.snapshot.sources
  return (
    state.tree.layout === tree.layout &&
    sameEntries(state.tree.unreadableFolders, tree.unreadableFolders) &&
    sameEntries(state.configs, configs) &&
    known.size === sources.size &&
    [...sources.keys()].every((file) => known.has(file))
  )
}

export function sameEntries<Value>(
  a: ReadonlyMap<string, Value>,
  b: ReadonlyMap<string, Value>,
): boolean {
  if (a.size !== b.size) return false
  for (const [key, value] of a) if (b.get(key) !== value) return false
  return true
}

function realFolder(path: string): string {
  try {
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return realpathSync(path)
  } catch (error) {
    throw new UsageError(`the folder ${path} ${unreadable(error)}`)
  }
  throw new UsageError(`there is no folder ${path}`)
}
