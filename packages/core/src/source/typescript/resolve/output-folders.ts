import { join, normalize } from 'pathe'

interface Mapping {
  outDir: string
  rootDir: string
}

/** Those that a tsconfig itself states. It may throw. */
export type ReadCompilerOptions = (file: string) => Partial<Mapping> | undefined

const CONFIGS = ['tsconfig.build.json', 'tsconfig.lib.json', 'tsconfig.json']

/** What a package's own tsconfig says of where its source is compiled to. */
export class OutputFolders {
  readonly #compilerOptions: ReadCompilerOptions
  readonly #mappings = new Map<string, Mapping[]>()

  constructor(compilerOptions: ReadCompilerOptions) {
    this.#compilerOptions = compilerOptions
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
    try {
      const { outDir, rootDir = 'src' } = this.#compilerOptions(file) ?? {}
      return outDir ? { outDir: join(outDir, '/'), rootDir: normalize(rootDir) } : undefined
    } catch {
      // Whatever is wrong with the file, it maps nothing.
      return undefined
    }
  }
}
