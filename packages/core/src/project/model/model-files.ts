import { readFileSync, statSync } from 'node:fs'
import { relative } from 'pathe'
import { type Diagnostic, errorAt } from '../../diagnostics/index.ts'
import { emptyModel, unreadable } from '../../diagnostics/messages/project.ts'
import { largeFile, notText } from '../../diagnostics/messages/syntax.ts'
import { type Resolution, resolveModel } from '../../model/index.ts'
import { type ParsedFile, parseFile, refuseFile } from '../../syntax/index.ts'
import { decodeText } from '../decode.ts'
import type { ModelLocation } from './locate.ts'
import { reasonOf, type Walk, walkFolder } from './walk.ts'

const LARGEST_FILE = 16 * 1024 * 1024

export interface LoadedModel extends Resolution {
  readonly folder: string
  /** From each file's real, absolute path to its path in the model. */
  readonly files: ReadonlyMap<string, string>
  /** The real, absolute path of each folder in which a new file would count. */
  readonly folders: readonly string[]
}

interface Entry {
  /** Absent if the file was refused unread. */
  readonly bytes?: Buffer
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

    const entries = new Map<string, Entry>()
    const files = new Map<string, string>()
    let hasChanged = false
    for (const { path, realPath } of walk.files) {
      const file = inModel(path)
      const known = this.#entries.get(file)
      const entry = readEntry(path, file, known)
      hasChanged ||= entry !== known
      entries.set(file, entry)
      files.set(realPath, file)
    }
    this.#entries = entries

    const layout = JSON.stringify([folder, fault, walk])
    if (!hasChanged && layout === this.#latest?.layout) return this.#latest.model

    const faults: Diagnostic[] = walk.failures.map(({ path, reason }) =>
      errorAt(undefined, unreadable(inModel(path), reason)),
    )
    if (entries.size === 0 && faults.length === 0) {
      faults.push(fault ?? errorAt(undefined, emptyModel(shownFolder || '.')))
    }
    const resolution = resolveModel([...entries.values()].map(({ parsed }) => parsed))
    const diagnostics = [...faults, ...resolution.diagnostics]
    const model = { model: resolution.model, diagnostics, folder, files, folders: walk.folders }
    this.#latest = { model, layout }
    return model
  }
}

function readEntry(path: string, file: string, known: Entry | undefined): Entry {
  let bytes: Buffer
  try {
    const stats = statSync(path)
    if (!stats.isFile()) throw new Error('not a regular file')
    if (stats.size > LARGEST_FILE) return { parsed: refuseFile(file, largeFile) }
    bytes = readFileSync(path)
  } catch (error) {
    return { parsed: refuseFile(file, unreadable(file, reasonOf(error))) }
  }
  return known?.bytes?.equals(bytes) ? known : { bytes, parsed: parseBytes(file, bytes) }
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
