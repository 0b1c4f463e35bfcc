import { join, relative, resolve } from 'pathe'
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
import { type FileReader, findFiles, isFolder } from '../../host/index.ts'
import type { Model } from '../../model/index.ts'
import { childOf, isWithin } from '../../util/index.ts'
import { bookSourceFolder } from '../model/locate.ts'

/** The documents that mention rules, and where more may appear. */
export interface Design {
  readonly documents: readonly Document[]
  readonly faults: readonly Diagnostic[]
  /** The real, absolute path of every Markdown file, and of every folder that was searched. */
  readonly files: readonly string[]
  readonly folders: readonly string[]
}

const MOST_MIB = 4

/** `setting` is the `design` setting. Only the documents that changed are parsed. */
export async function readDesign(
  reader: FileReader,
  root: string,
  setting: string | undefined,
  { model, folder: modelFolder }: { model: Model; folder: string },
): Promise<Design> {
  const book = bookSourceFolder(reader, root)
  const inBook = book && isFolder(reader.files, `${book}/design`) ? `${book}/design` : undefined
  const folder = setting === undefined ? (inBook ?? modelFolder) : resolve(root, setting)
  const faults = isFolder(reader.files, folder) ? [] : [missingDesignFolder(setting!)]
  const refuse = (path: string, reason: string): void =>
    void faults.push(unreadableDocument(relative(root, path), reason))

  const documents: Document[] = []
  const files = new Set<string>()
  const folders = new Set<string>()
  // The rest of a book may refer to rules too.
  for (const top of [folder, book ?? []].flat().filter((one) => isFolder(reader.files, one))) {
    const found = findFiles(reader.files, top, '.md')
    for (const one of found.folders) folders.add(one)
    for (const { path, reason } of top === folder ? found.failures : []) {
      refuse(join(top, path), reason)
    }

    for (const { path: inTop, realPath } of found.files) {
      if (files.has(realPath) || isWithin(realPath, join(root, REVIEWS_FOLDER))) continue
      files.add(realPath)
      const path = childOf(top, inTop)
      const isOwn = isWithin(path, folder)
      const content = reader.read(path, MOST_MIB)
      if (content?.fault && isOwn) refuse(path, content.fault.reason)
      if (!content || !mentionsRules(content.text)) continue

      const source = new SourceText(relative(root, path), content.text)
      const prefix = isOwn ? prefixOf(relative(folder, path)) : undefined
      documents.push(await parseOnce(content, { source, prefix }))
    }
  }

  for (const module of model.modules.filter(({ source }) => mentionsRules(source.text))) {
    const { source } = module
    const path = resolve(root, source.file)
    // A model outside the design folder names its rules from its own folder.
    const prefix = prefixOf(relative(isWithin(path, folder) ? folder : modelFolder, path))
    documents.push(await parseOnce(source, { source, module, prefix }))
  }
  return {
    documents,
    faults: faults.map((one) => errorAt(undefined, one)),
    files: [...files],
    folders: [...folders],
  }
}

const parsed = new WeakMap<object, { prefix?: string; document: Document }>()

/** `text` is an object that stays the same while the document's text does. */
async function parseOnce(text: object, input: DocumentInput): Promise<Document> {
  const { prefix } = input
  const known = parsed.get(text)
  if (known && known.prefix === prefix) return known.document

  const document = await readDocument(input)
  parsed.set(text, { prefix, document })
  return document
}
