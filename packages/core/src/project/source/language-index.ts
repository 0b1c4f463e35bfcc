import type { FileFacts, IndexedFile, Language, LanguageName, Linker } from '../../source/index.ts'
import { FactsCache } from './facts-cache.ts'
import type { FileText } from './files/reader.ts'
import type { SourceSnapshot } from './files/source-files.ts'
import { hiddenImportChanged } from './hidden-imports.ts'
import type { LanguageOptions } from './language-options.ts'
import { sameLinks } from './same-links.ts'

const LOADERS = {
  typescript: () => import('./typescript.ts'),
  rust: () => import('./rust.ts'),
  python: () => import('./python.ts'),
} satisfies Record<LanguageName, unknown>

export type SourceEntry = readonly [file: string, content: FileText]

/** The part of the graph in one language. No edge leads from one language to another. */
export class LanguageIndex {
  readonly #language: Language
  readonly #facts = new WeakMap<FileText, FileFacts>()
  /** Serves the first build only: later ones have the facts in memory. */
  #cache: FactsCache | undefined
  #linker: { link: Linker<unknown>; layoutVersion: number } | undefined
  #files: IndexedFile[] = []

  static async load(
    name: LanguageName,
    options: LanguageOptions,
    useCache: boolean,
  ): Promise<LanguageIndex> {
    const { loadLanguage } = await LOADERS[name]()
    const language = (await loadLanguage(options)) as Language
    return new LanguageIndex(language, useCache ? new FactsCache(options.root, name) : undefined)
  }

  private constructor(language: Language, cache: FactsCache | undefined) {
    this.#language = language
    this.#cache = cache
  }

  factsOf([file, content]: SourceEntry): FileFacts {
    let facts = this.#facts.get(content)
    if (!facts) this.#facts.set(content, (facts = this.#extract(file, content)))
    return facts
  }

  /** Takes every file of this language. If nothing changed, the same objects come back. */
  link(entries: readonly SourceEntry[], snapshot: SourceSnapshot): readonly IndexedFile[] {
    const before = this.#files
    const facts = entries.map((entry) => this.factsOf(entry))
    const hasSameFacts =
      facts.length === before.length && facts.every((each, at) => each === before[at].facts)
    if (hasSameFacts && this.#linker?.layoutVersion === snapshot.layoutVersion) return before

    const links = this.#linkerFor(snapshot)(facts)
    const earlierLinks = before.map((file) => file.links)
    if (hasSameFacts && sameLinks(earlierLinks, links)) return before

    this.#files = entries.map(([, { text }], at) => ({ facts: facts[at], links: links[at], text }))
    return this.#files
  }

  /** Makes the next link start afresh if the last one is outdated in a way no snapshot shows. */
  async dropOutdatedLinker(snapshot: SourceSnapshot, options: LanguageOptions): Promise<boolean> {
    if (this.#linker?.layoutVersion !== snapshot.layoutVersion) return false
    if (!(await hiddenImportChanged(this.#files, snapshot, options))) return false
    this.#linker = undefined
    return true
  }

  saveCache(): void {
    this.#cache?.save()
    this.#cache = undefined
  }

  #linkerFor({ sources, manifests, layoutVersion }: SourceSnapshot): Linker<unknown> {
    if (this.#linker?.layoutVersion !== layoutVersion) {
      const link = this.#language.createLinker({ files: [...sources.keys()], manifests })
      this.#linker = { link, layoutVersion }
    }
    return this.#linker.link
  }

  #extract(file: string, { text, error }: FileText): FileFacts {
    if (error) return this.#failed(file, error)

    const extract = (): FileFacts => this.#language.extract(file, text)
    try {
      return this.#cache ? this.#cache.factsOf(file, text, extract) : extract()
    } catch (thrown) {
      const reason = thrown instanceof Error ? thrown.message : String(thrown)
      return this.#failed(file, `The file cannot be indexed: ${reason}`)
    }
  }

  #failed(file: string, message: string): FileFacts {
    return { ...this.#language.extract(file, ''), error: { message, line: 1, column: 1 } }
  }
}
