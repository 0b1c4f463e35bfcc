import { setImmediate } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import type { CodeGraph, IndexedFile, LanguageName } from '../../source/index.ts'
import { groupBy } from '../../util/index.ts'
import { findFaults } from './config-faults.ts'
import { languageOf } from './files/kinds.ts'
import {
  sameEntries,
  SourceFiles,
  type SourceFilesOptions,
  type SourceSnapshot,
} from './files/source-files.ts'
import { LanguageIndex } from './language-index.ts'
import type { LanguageOptions } from './language-options.ts'

export interface IndexProgress {
  /** The source files that have been parsed, or found unchanged. */
  done: number
  total: number
}

export interface SourceIndexOptions extends SourceFilesOptions, Pick<LanguageOptions, 'aliases'> {
  /**
   * Whether to keep facts and links under `node_modules/.cache`.
   * @default true
   */
  cache?: boolean
  /** Called about twenty times a second while files are parsed, and once when all are. */
  onProgress?: (progress: IndexProgress) => void
}

/** Calls may overlap: they run in turn. If nothing changed, the same graph comes back. */
export interface SourceIndex {
  /** The files alone, which need no parser. `update([])` gives the graph of their last snapshot. */
  readonly files: SourceFiles
  /** Finds every change by itself. */
  refresh(): Promise<CodeGraph>
  /** Takes in files or folders that were created, changed or deleted, absolute or relative. */
  update(changedPaths: Iterable<string>): Promise<CodeGraph>
}

/** How long parsing may keep a dev server from answering. */
const SLICE_MS = 50

export function createSourceIndex(options: SourceIndexOptions): SourceIndex {
  const files = new SourceFiles(options)
  const graphOf = createGraphBuilder({ ...options, root: files.root })
  let queue: Promise<unknown> = Promise.resolve()

  function inTurn(build: () => Promise<CodeGraph>): Promise<CodeGraph> {
    const graph = queue.then(build)
    queue = graph.catch(() => {})
    return graph
  }

  function update(paths: readonly string[]): Promise<CodeGraph> {
    const snapshot = files.update(paths)
    const isSource = (path: string): boolean => snapshot.sources.has(files.pathOf(path) ?? '')
    // With no paths, the caller has told `files` alone, so anything may have changed.
    return graphOf(snapshot, { onlySourcesChanged: paths.length > 0 && paths.every(isSource) })
  }

  return {
    files,
    refresh: () => inTurn(() => graphOf(files.refresh(), { onlySourcesChanged: false })),
    update(changedPaths) {
      const paths = [...changedPaths]
      return inTurn(() => update(paths))
    },
  }
}

type GraphBuilder = (
  snapshot: SourceSnapshot,
  known: { onlySourcesChanged: boolean },
) => Promise<CodeGraph>

function createGraphBuilder({
  root,
  aliases,
  cache = true,
  onProgress,
}: SourceIndexOptions): GraphBuilder {
  const languages = new Map<LanguageName, LanguageIndex>()
  let latest: { snapshot: SourceSnapshot; graph: CodeGraph } | undefined

  async function indexFiles(snapshot: SourceSnapshot): Promise<Map<string, IndexedFile>> {
    const total = snapshot.sources.size
    const indexed = new Map<string, IndexedFile>()
    let done = 0
    let sliceStart = performance.now()

    for (const [name, entries] of groupBy(snapshot.sources, ([file]) => languageOf(file)!)) {
      const language = languages.get(name) ?? new LanguageIndex(name, { root, aliases }, cache)
      languages.set(name, language)
      await language.prepare(entries, snapshot)

      for (const _ of language.extractEach(entries)) {
        if (++done < total && performance.now() - sliceStart < SLICE_MS) continue
        onProgress?.({ done, total })
        if (done < total) await setImmediate()
        sliceStart = performance.now()
      }
      for (const file of language.link(entries, snapshot)) indexed.set(file.facts.file, file)
      await language.saveCache()
    }
    return new Map([...snapshot.sources.keys()].map((file) => [file, indexed.get(file)!]))
  }

  return async (snapshot, { onlySourcesChanged }) => {
    const isOutdated =
      !onlySourcesChanged && (await languages.get('typescript')?.dropOutdatedLinker(snapshot))
    if (snapshot === latest?.snapshot && !isOutdated) return latest.graph

    const { manifests } = snapshot
    const graph = {
      files: await indexFiles(snapshot),
      manifests,
      faults: await findFaults(root, snapshot),
    }
    latest = { snapshot, graph: latest && isSameGraph(latest.graph, graph) ? latest.graph : graph }
    return latest.graph
  }
}

function isSameGraph(a: CodeGraph, b: CodeGraph): boolean {
  return (
    sameEntries(a.files, b.files) &&
    sameEntries(a.manifests, b.manifests) &&
    isDeepStrictEqual(a.faults, b.faults)
  )
}
