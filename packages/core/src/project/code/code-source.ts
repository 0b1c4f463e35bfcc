import { isDeepStrictEqual } from 'node:util'
import type { CodeGraph } from '../../source/index.ts'
import {
  createSourceIndex,
  type SourceIndex,
  type SourceIndexOptions,
  type SourceSnapshot,
} from '../source/index.ts'

/** A project's source files, read and indexed only when they are asked for. */
export class CodeSource {
  #options: SourceIndexOptions | undefined
  #index: SourceIndex | undefined
  #files: SourceSnapshot | undefined
  #unread = new Changes()
  #unindexed = new Changes()

  /** With no paths, anything may have changed. */
  noteChanges(paths?: readonly string[]): void {
    this.#unread.add(paths)
    this.#unindexed.add(paths)
  }

  configure(options: SourceIndexOptions): void {
    if (isDeepStrictEqual(options, this.#options)) return
    this.#options = options
    this.#index = this.#files = undefined
  }

  /** Loads no parser. */
  files(): SourceSnapshot {
    const { files } = (this.#index ??= createSourceIndex(this.#options!))
    const paths = this.#unread.take()
    return (this.#files = paths && this.#files ? files.update(paths) : files.refresh())
  }

  graph(): Promise<CodeGraph> {
    this.files()
    return this.#index!.update(this.#unindexed.take() ?? [])
  }
}

/** Past this many paths, one look at everything is cheaper than a look at each. */
const MOST_PATHS = 100

class Changes {
  #paths: Set<string> | undefined = new Set()

  add(paths: readonly string[] | undefined): void {
    for (const path of paths ?? []) this.#paths?.add(path)
    if (!paths || (this.#paths?.size ?? 0) > MOST_PATHS) this.#paths = undefined
  }

  /** `undefined` stands for everything. */
  take(): string[] | undefined {
    const paths = this.#paths && [...this.#paths]
    this.#paths = new Set()
    return paths
  }
}
