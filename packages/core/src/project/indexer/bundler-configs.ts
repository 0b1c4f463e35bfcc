/** Finds the config files of the project's bundlers, so that a command resolves as the build does. */
import { basename, dirname } from 'pathe'
import { FileReader, type FileSystem, loadConfigReader } from '../../host/index.ts'
import { type BundlerConfig, type ProjectFault } from '../../source/index.ts'
import { LineMap } from '../../source/shared/index.ts'
import { childOf, isWithin, parentOf, pathWithin } from '../../util/index.ts'
import { isBundlerConfig } from './kinds.ts'
import { readSourceFile, type SourceFile } from './source-file.ts'
import type { Layout } from './sources.ts'

/** A config in one of these is run from the folder above. */
const CONFIG_FOLDER = /(?:^|\/)(?:\.?configs?|build|scripts|webpack)$/

export interface BundlerConfigs {
  readonly configs: readonly BundlerConfig[]
  /** For each config whose aliases could not all be worked out. */
  readonly faults: readonly ProjectFault[]
}

const NONE: BundlerConfigs = { configs: [], faults: [] }

export class BundlerConfigReader {
  readonly #root: string
  readonly #reader: FileReader
  #last:
    | { layout: Layout; read: Map<string, SourceFile | undefined>; result: BundlerConfigs }
    | undefined

  constructor(root: string, files: FileSystem) {
    this.#root = root
    this.#reader = new FileReader(files)
  }

  /** The same object comes back until the layout, a config or a file that one reads changes. */
  async read(layout: Layout): Promise<BundlerConfigs> {
    const root = this.#root
    const last = this.#last
    const isUnchanged = ([path, content]: [string, SourceFile | undefined]): boolean =>
      readSourceFile(this.#reader, path) === content
    if (last?.layout === layout && [...last.read].every(isUnchanged)) return last.result

    const read = new Map<string, SourceFile | undefined>()
    const found = layout.tree.files.filter(isBundlerConfig)
    if (found.length === 0) return (this.#last = { layout, read, result: NONE }).result

    const listed = new Set(layout.tree.files.map((file) => childOf(root, file)))
    const files = {
      read: (path: string): string | undefined => {
        if (!listed.has(path)) return undefined
        read.set(path, readSourceFile(this.#reader, path))
        return read.get(path)?.text
      },
      list: (folder: string) => entriesOf(layout, pathWithin(root, folder)),
    }
    const readConfig = await loadConfigReader()
    const result = { configs: [] as BundlerConfig[], faults: [] as ProjectFault[] }

    for (const file of found) {
      const isApart =
        CONFIG_FOLDER.test(parentOf(file)) &&
        !listed.has(`${dirname(childOf(root, file))}/package.json`)
      const folder = isApart ? parentOf(parentOf(file)) : parentOf(file)
      const path = childOf(root, file)
      const { configs, unknown } = readConfig(path, folder ? childOf(root, folder) : root, files)
      result.configs.push(...configs)
      if (!unknown) continue

      const { line, column } = new LineMap(files.read(unknown.file) ?? '').span(
        unknown.offset,
        unknown.offset,
      )
      result.faults.push({
        file: pathWithin(root, unknown.file)!,
        line,
        column,
        message: 'Its aliases cannot all be worked out without running it.',
        affects: folder,
        hidesAliases: true,
      })
    }
    this.#last = { layout, read, result }
    return result
  }
}

function entriesOf({ tree }: Layout, folder: string | undefined): Map<string, boolean> | undefined {
  if (folder === undefined || !tree.folders.includes(folder)) return undefined
  const namesIn = (paths: readonly string[], isFolder: boolean): [string, boolean][] =>
    paths
      .filter((path) => path !== folder && isWithin(path, folder) && parentOf(path) === folder)
      .map((path) => [basename(path), isFolder])
  return new Map([...namesIn(tree.folders, true), ...namesIn(tree.files, false)])
}
