import { relative, resolve } from 'pathe'
import { type Diagnostic, errorAt, SourceText } from '../../diagnostics/index.ts'
import { missingDesignFolder, unreadableDocument } from '../../diagnostics/messages/evidence.ts'
import {
  type Document,
  type DocumentInput,
  mentionsRules,
  prefixOf,
  readDocument,
  REVIEWS_FOLDER,
} from '../../evidence/index.ts'
import { isWithin } from '../../util/index.ts'
import { bookSourceFolder, isFolder } from '../model/locate.ts'
import type { LoadedModel } from '../model/model-files.ts'
import { type Walk, walkFolder } from '../model/walk.ts'
import { FileReader } from '../source/files/reader.ts'

/** The documents that mention rules, and where more may appear. */
export interface Design {
  readonly documents: readonly Document[]
  readonly faults: readonly Diagnostic[]
  /** The real, absolute path of every Markdown file, and of every folder that was searched. */
  readonly files: readonly string[]
  readonly folders: readonly string[]
}

/** Reads the design documents again and again, parsing only those that changed. */
export class DesignFiles {
  readonly #root: string
  readonly #reader = new FileReader()
  #known = new Map<string, { prefix?: string; document: Document }>()
  #latest: { design: Design; layout: string } | undefined

  constructor(root: string) {
    this.#root = root
  }

  /** If nothing changed, the same object comes back. */
  async load(model: LoadedModel, setting: string | undefined): Promise<Design> {
    const book = bookSourceFolder(this.#root)
    const folder = this.#locate(setting, book) ?? model.folder
    const faults = isFolder(folder) ? [] : [errorAt(undefined, missingDesignFolder(setting!))]

    // The rest of a book may refer to rules too.
    const walk = this.#walk(book ? [folder, book] : [folder])
    const markdown = this.#reader.keepingOnly(() => this.#readMarkdown(walk, folder, faults))
    const documents = await this.#parse([...markdown, ...this.#proseFiles(model, folder)])

    const files = walk.files.map(({ realPath }) => realPath)
    const layout = JSON.stringify([faults, files, walk.folders])
    if (layout !== this.#latest?.layout || !isSameList(documents, this.#latest.design.documents)) {
      this.#latest = { design: { documents, faults, files, folders: walk.folders }, layout }
    }
    return this.#latest.design
  }

  #locate(setting: string | undefined, book: string | undefined): string | undefined {
    if (setting !== undefined) return resolve(this.#root, setting)
    return book && isFolder(`${book}/design`) ? `${book}/design` : undefined
  }

  #walk(tops: readonly string[]): Walk {
    const walks = tops.filter(isFolder).map((top) => walkFolder(top, '.md'))
    const reviews = resolve(this.#root, REVIEWS_FOLDER)
    const seen = new Set<string>()
    const files = walks
      .flatMap((walk) => walk.files)
      .filter(({ realPath }) => !isWithin(realPath, reviews))
      .filter(({ realPath }) => !seen.has(realPath) && seen.add(realPath))
    const folders = [...new Set(walks.flatMap((walk) => walk.folders))]
    return { files, folders, failures: walks.at(0)?.failures ?? [] }
  }

  #readMarkdown(walk: Walk, folder: string, faults: Diagnostic[]): DocumentInput[] {
    const refuse = (path: string, reason: string): void => {
      faults.push(errorAt(undefined, unreadableDocument(relative(this.#root, path), reason)))
    }
    for (const { path, reason } of walk.failures) refuse(path, reason)

    return walk.files.flatMap(({ path }) => {
      const { text = '', error } = this.#reader.read(path) ?? {}
      if (error && isWithin(path, folder)) refuse(path, error)
      if (!mentionsRules(text)) return []

      const prefix = isWithin(path, folder) ? prefixOf(relative(folder, path)) : undefined
      return { source: new SourceText(relative(this.#root, path), text), prefix }
    })
  }

  /** A model outside the design folder names its rules from its own folder. */
  #proseFiles({ model, folder: modelFolder }: LoadedModel, folder: string): DocumentInput[] {
    return model.modules
      .filter(({ source }) => mentionsRules(source.text))
      .map((module) => {
        const path = resolve(this.#root, module.source.file)
        const base = isWithin(path, folder) ? folder : modelFolder
        return { source: module.source, module, prefix: prefixOf(relative(base, path)) }
      })
  }

  async #parse(inputs: readonly DocumentInput[]): Promise<Document[]> {
    const earlier = this.#known
    this.#known = new Map()

    for (const input of inputs) {
      const { source, prefix } = input
      const known = earlier.get(source.file)
      const isSame = known?.document.source.text === source.text && known.prefix === prefix
      this.#known.set(source.file, isSame ? known : { prefix, document: await readDocument(input) })
    }
    return [...this.#known.values()].map(({ document }) => document)
  }
}

function isSameList<Item>(a: readonly Item[], b: readonly Item[]): boolean {
  return a.length === b.length && a.every((item, at) => item === b[at])
}
