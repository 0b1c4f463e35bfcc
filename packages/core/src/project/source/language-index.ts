import type { FileFacts, IndexedFile, Language, LanguageName, Linker } from '../../source/index.ts'
import { FactsCache } from './facts-cache.ts'
import type { FileText } from './files/reader.ts'
import type { SourceSnapshot } from './files/source-files.ts'
import { hiddenImportChanged } from './hidden-imports.ts'
import type { LanguageOptions } from './language-options.ts'
import { loadLanguage } from './load-language.ts'
import { ParallelExtraction } from './parallel-extraction.ts'
import { sameLinks } from './same-links.ts'

export type SourceEntry = readonly [file: string, content: FileText]

/** The part of the graph in one language. No edge leads from one language to another. */
export class LanguageIndex {
  readonly #language: Language
  readonly #options: LanguageOptions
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
    const cache = useCache ? new FactsCache(options.root, name) : undefined
    return new LanguageIndex(await loadLanguage(name, options), options, cache)
  }

  private constructor(language: Language, options: LanguageOptions, cache: FactsCache | undefined) {
    this.#options = options
    this.#language = language
    this.#cache = cache
  }

  /** Gives each entry its facts, and pauses after each, so that the caller can let others run. */
  *extractEach(entries: readonly SourceEntry[]): Iterable<void> {
    const parallel = this.#startThreads(entries)
    try {
      for (const [file, content] of entries) {
        if (!this.#facts.has(content))
          this.#facts.set(content, this.#extract(file, content, parallel))
        yield
      }
    } finally {
      parallel?.stop()
    }
  }

  /** Takes every file of this language, once extracted. If nothing changed, the same objects come back. */
  link(entries: readonly SourceEntry[], snapshot: SourceSnapshot): readonly IndexedFile[] {
    const before = this.#files
    const facts = entries.map(([, content]) => this.#facts.get(content)!)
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
  async dropOutdatedLinker(snapshot: SourceSnapshot): Promise<boolean> {
    if (this.#linker?.layoutVersion !== snapshot.layoutVersion) return false
    if (!(await hiddenImportChanged(this.#files, snapshot, this.#options))) return false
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

  #startThreads(entries: readonly SourceEntry[]): ParallelExtraction | undefined {
    const { name } = this.#language
    // oxc is native code: on a thread's small stack, a deep expression would end the process.
    if (name === 'typescript') return undefined

    const unparsed = entries.filter(
      ([file, content]) => !this.#facts.has(content) && !this.#cache?.has(file, content.text),
    )
    return new ParallelExtraction(name, this.#options.root, unparsed)
  }

  #extract(file: string, { text, error }: FileText, parallel?: ParallelExtraction): FileFacts {
    if (error) return this.#failed(file, error)

    const extract = (): FileFacts => parallel?.take(file) ?? this.#language.extract(file, text)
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
