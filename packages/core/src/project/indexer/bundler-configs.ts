/** Finds the config files of the project's bundlers, so that a command resolves as the build does. */
import { deserialize, serialize } from 'node:v8'
import { basename } from 'pathe'
import {
  cachePath,
  digest,
  FileReader,
  type FileSystem,
  loadConfigReader,
  readVerified,
  writeVerified,
} from '../../host/index.ts'
import type { BundlerConfig, ProjectFault } from '../../source/index.ts'
import { LineMap } from '../../source/shared/index.ts'
import { childOf, parentOf, pathWithin } from '../../util/index.ts'
import { isBundlerConfig } from './kinds.ts'
import { readSourceFile } from './source-file.ts'
import type { Layout } from './sources.ts'
import type { Tree } from './tree.ts'

/** A config in one of these is run from the folder above. */
const CONFIG_FOLDER = /(?:^|\/)(?:\.?configs?|build|scripts|webpack)$/

export interface BundlerConfigs {
  readonly configs: BundlerConfig[]
  /** For each config whose aliases could not all be worked out. */
  readonly faults: ProjectFault[]
  /** The text of each file that these come from, by its absolute path. */
  readonly texts: Map<string, string | undefined>
}

export class BundlerConfigReader {
  readonly #root: string
  readonly #reader: FileReader
  #last: { layout: Layout; result: BundlerConfigs } | undefined

  constructor(root: string, files: FileSystem) {
    this.#root = root
    this.#reader = new FileReader(files)
  }

  /** The same object comes back until the layout, a config or a file that one reads changes. */
  async read(layout: Layout, useCache: boolean): Promise<BundlerConfigs> {
    if (this.#last?.layout === layout && this.#holds(this.#last.result)) return this.#last.result

    const { tree } = layout
    const isCached = useCache && !this.#last && tree.files.some(isBundlerConfig)
    this.#last = { layout, result: await (isCached ? this.#cached(tree) : this.#interpret(tree)) }
    return this.#last.result
  }

  #holds({ texts }: BundlerConfigs): boolean {
    return [...texts].every(([path, text]) => readSourceFile(this.#reader, path)?.text === text)
  }

  /** It spares a run whose other caches hold from loading the parser. */
  async #cached(tree: Tree): Promise<BundlerConfigs> {
    const path = cachePath(this.#root, 'bundlers')
    const key = digest([JSON.stringify([this.#root, tree.files, tree.folders])])
    const head = Buffer.from(process.versions.v8 + key)
    const bytes = readVerified(path)
    if (bytes?.subarray(0, head.length).equals(head)) {
      const stored = deserialize(bytes.subarray(head.length)) as BundlerConfigs
      if (this.#holds(stored)) return stored
    }

    const result = await this.#interpret(tree)
    const isData = result.configs.every(({ plugins }) => plugins.length === 0)
    if (isData) await writeVerified(path, () => [head, serialize(result)])
    return result
  }

  async #interpret(tree: Tree): Promise<BundlerConfigs> {
    const root = this.#root
    const result: BundlerConfigs = { configs: [], faults: [], texts: new Map() }
    const found = tree.files.filter(isBundlerConfig)
    if (found.length === 0) return result

    const listed = new Set(tree.files.map((file) => childOf(root, file)))
    const read = (path: string): string | undefined => {
      if (listed.has(path)) result.texts.set(path, readSourceFile(this.#reader, path)?.text)
      return result.texts.get(path)
    }
    const files = { read, list: (folder: string) => entriesOf(tree, pathWithin(root, folder)) }
    const readConfig = await loadConfigReader()

    for (const file of found) {
      const own = parentOf(file)
      const isApart = CONFIG_FOLDER.test(own) && !listed.has(childOf(root, `${own}/package.json`))
      const folder = isApart ? parentOf(own) : own
      const cwd = folder ? childOf(root, folder) : root
      const { configs, unknown } = readConfig(childOf(root, file), cwd, files)
      result.configs.push(...configs)
      if (!unknown) continue

      const lines = new LineMap(read(unknown.file) ?? '')
      result.faults.push({
        file: pathWithin(root, unknown.file)!,
        line: lines.line(unknown.offset),
        column: lines.column(unknown.offset),
        message: 'Its aliases cannot all be worked out without running it.',
        affects: folder,
        hidesAliases: true,
      })
    }
    return result
  }
}

function entriesOf(tree: Tree, folder: string | undefined): Map<string, boolean> | undefined {
  if (folder === undefined || !tree.folders.includes(folder)) return undefined
  const namesIn = (paths: readonly string[], isFolder: boolean): [string, boolean][] =>
    paths
      .filter((path) => path !== folder && parentOf(path) === folder)
      .map((path) => [basename(path), isFolder])
  return new Map([...namesIn(tree.folders, true), ...namesIn(tree.files, false)])
}
