import { deserialize, serialize } from 'node:v8'
import {
  cachePath,
  digest,
  DIGEST_LENGTH,
  loadResolver,
  readVerified,
  type ResolverOptions,
  writeVerified,
} from '../../host/index.ts'
import type { FileLinks, LanguageName, Workspace } from '../../source/index.ts'
import type { Resolution, ResolveModule } from '../../source/typescript/index.ts'
import type { Layout } from './sources.ts'

/** What a linker asked the module resolver, and the answer. */
type ResolvedImport = [...Parameters<ResolveModule>, answer: Resolution]

interface Stored {
  readonly links: FileLinks[]
  readonly resolved: readonly ResolvedImport[]
}

/**
 * The links of one language, for as long as nothing that they were derived from has changed. They
 * are kept whole or not at all, in V8's format, which keeps shared lists of candidates shared.
 */
export class LinksCache {
  /** What the linker has asked of the file system, which no digest of the project's files covers. */
  readonly resolved: ResolvedImport[] = []
  readonly #path: string
  readonly #workspace: Workspace
  readonly #key: string

  /** `fileKeys` stand for the paths and texts of the language's files. */
  constructor(root: string, language: LanguageName, layout: Layout, fileKeys: string[]) {
    // A tsconfig decides which imports are erased.
    const configs = [...layout.configs].flatMap(([path, file]) =>
      file && path.endsWith('.json') ? [file.text] : [],
    )
    // A glob may import any file.
    const files = [layout.files, language === 'typescript' && layout.listed]
    const inputs = [process.versions.v8, files, [...layout.manifests], configs, fileKeys]
    this.#path = cachePath(root, `${language}.links`)
    this.#workspace = layout
    this.#key = digest([JSON.stringify(inputs)])
  }

  async read(options: ResolverOptions): Promise<FileLinks[] | undefined> {
    const bytes = readVerified(this.#path)
    if (bytes?.toString('latin1', 0, DIGEST_LENGTH) !== this.#key) return undefined

    const { links, resolved } = deserialize(bytes.subarray(DIGEST_LENGTH)) as Stored
    if (resolved.length === 0) return links
    const { resolve } = (await loadResolver(options))(this.#workspace)
    const stillHolds = ([importer, specifier, kind, answer]: ResolvedImport): boolean =>
      JSON.stringify(resolve(importer, specifier, kind)) === JSON.stringify(answer)
    return resolved.every(stillHolds) ? links : undefined
  }

  save(links: FileLinks[]): Promise<void> {
    const stored: Stored = { links, resolved: this.resolved }
    return writeVerified(this.#path, () => [Buffer.from(this.#key), serialize(stored)])
  }
}
