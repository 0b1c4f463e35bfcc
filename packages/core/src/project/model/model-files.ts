import { isDeepStrictEqual } from 'node:util'
import { relative } from 'pathe'
import { type Diagnostic, errorAt, type Fault } from '../../diagnostics/index.ts'
import { emptyModel, unreadable } from '../../diagnostics/messages/project.ts'
import { largeFile, largeModel, LIMITS } from '../../diagnostics/messages/limits.ts'
import { notText } from '../../diagnostics/messages/syntax.ts'
import { type Resolution, resolveModel } from '../../model/index.ts'
import { type ParsedFile, parseFile, refuseFile } from '../../syntax/index.ts'
import { decodeText } from '../decode.ts'
import { MIB, readBytes, reasonOf, TooLargeError } from '../read-file.ts'
import type { ModelLocation } from './locate.ts'
import { type Walk, walkFolder } from './walk.ts'

export interface LoadedModel extends Resolution {
  readonly folder: string
  /** From each file's real, absolute path to its path in the model. */
  readonly files: ReadonlyMap<string, string>
  /** The real, absolute path of each folder in which a new file would count. */
  readonly folders: readonly string[]
}

/** A file's bytes, or why they were not read. */
type Content = Buffer | Fault

interface Entry {
  readonly content: Content
  readonly parsed: ParsedFile
}

/**
 * Reads a model again and again, parsing only the files whose bytes changed. It compares bytes
 * and trusts neither timestamps nor watchers: reading is cheap beside parsing, and never stale.
 */
export class ModelFiles {
  readonly #root: string
  #entries = new Map<string, Entry>()
  #latest: { model: LoadedModel; layout: string } | undefined

  constructor(root: string) {
    this.#root = root
  }

  /** If nothing changed, the same object comes back. */
  load({ folder, fault }: ModelLocation): LoadedModel {
    const walk: Walk = fault
      ? { files: [], folders: [], failures: [] }
      : walkFolder(folder, '.sage')
    const shownFolder = relative(this.#root, folder)
    const inModel = (path: string): string =>
      shownFolder ? shownFolder + path.slice(folder.length) : path.slice(folder.length + 1)

    const contents = readAll(walk.files, inModel)
    const hasChanged = this.#parse(contents ?? new Map())
    const layout = JSON.stringify([folder, fault, walk, contents === undefined])
    if (!hasChanged && layout === this.#latest?.layout) return this.#latest.model

    const faults: Diagnostic[] = walk.failures.map(({ path, reason }) =>
      errorAt(undefined, unreadable(inModel(path), reason)),
    )
    if (!contents) faults.push(errorAt(undefined, largeModel(shownFolder || '.')))
    if (walk.files.length === 0 && faults.length === 0) {
      faults.push(fault ?? errorAt(undefined, emptyModel(shownFolder || '.')))
    }

    const resolution = resolveModel([...this.#entries.values()].map(({ parsed }) => parsed))
    const diagnostics = [...faults, ...resolution.diagnostics]
    const files = new Map(walk.files.map(({ path, realPath }) => [realPath, inModel(path)]))
    const model = { model: resolution.model, diagnostics, folder, files, folders: walk.folders }
    this.#latest = { model, layout }
    return model
  }

  /** Gives whether any file is new or has changed. */
  #parse(contents: ReadonlyMap<string, Content>): boolean {
    const earlier = this.#entries
    this.#entries = new Map()

    let hasChanged = false
    for (const [file, content] of contents) {
      const known = earlier.get(file)
      const isSame = known && isDeepStrictEqual(known.content, content)
      hasChanged ||= !isSame
      this.#entries.set(file, isSame ? known : { content, parsed: parseContent(file, content) })
    }
    return hasChanged
  }
}

/** By the files' paths in the model. `undefined` if together they are too large. */
function readAll(
  files: Walk['files'],
  inModel: (path: string) => string,
): Map<string, Content> | undefined {
  const contents = new Map<string, Content>()
  let size = 0
  for (const { path } of files) {
    const file = inModel(path)
    const content = readContent(path, file)
    contents.set(file, content)
    if (Buffer.isBuffer(content)) size += content.length
    if (size > LIMITS.modelMiB * MIB) return undefined
  }
  return contents
}

function readContent(path: string, file: string): Content {
  try {
    return readBytes(path, LIMITS.modelFileMiB)
  } catch (error) {
    return error instanceof TooLargeError ? largeFile : unreadable(file, reasonOf(error))
  }
}

function parseContent(file: string, content: Content): ParsedFile {
  return Buffer.isBuffer(content) ? parseBytes(file, content) : refuseFile(file, content)
}

function parseBytes(file: string, bytes: Buffer): ParsedFile {
  let text: string
  try {
    text = decodeText(bytes, { fatal: true })
  } catch {
    const lossy = decodeText(bytes)
    const isBinary = lossy.includes('\0')
    return isBinary ? refuseFile(file, notText) : refuseFile(file, notText, lossy)
  }
  return parseFile(file, text)
}
