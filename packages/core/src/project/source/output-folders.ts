import { createRequire } from 'node:module'
import { join, normalize } from 'pathe'
import { FileReader } from './files/reader.ts'

interface Mapping {
  outDir: string
  rootDir: string
}

const CONFIGS = ['tsconfig.build.json', 'tsconfig.lib.json', 'tsconfig.json']

/** What a package's own tsconfig says of where its source is compiled to. */
export class OutputFolders {
  readonly #root: string
  readonly #reader = new FileReader()
  readonly #mappings = new Map<string, Mapping[]>()

  constructor(root: string) {
    this.#root = root
  }

  /** The paths that a built entry may have been compiled from. Both are relative to `folder`. */
  sourcesOf(folder: string, entry: string): string[] {
    if (!this.#mappings.has(folder)) {
      this.#mappings.set(
        folder,
        CONFIGS.flatMap((name) => this.#read(join(folder, name)) ?? []),
      )
    }

    const path = normalize(entry)
    return this.#mappings
      .get(folder)!
      .filter(({ outDir }) => path.startsWith(outDir))
      .map(({ outDir, rootDir }) => join(rootDir, path.slice(outDir.length)))
  }

  #read(file: string): Mapping | undefined {
    const text = this.#reader.read(join(this.#root, file))?.text
    if (!text?.includes('outDir')) return undefined

    const { parse } = createRequire(import.meta.url)(
      'jsonc-parser',
    ) as typeof import('jsonc-parser')
    try {
      const { outDir, rootDir = 'src' } = parse(text).compilerOptions
      return { outDir: join(outDir, '/'), rootDir: normalize(rootDir) }
    } catch {
      // Whatever is wrong with the file, it maps nothing.
      return undefined
    }
  }
}
