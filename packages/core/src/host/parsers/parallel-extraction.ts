import { availableParallelism } from 'node:os'
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads'
import type { FileFacts, LanguageName } from '../../source/index.ts'
import type { WorkerResult, WorkerTask } from './worker-task.ts'

/** A thread must load and warm up its own parser, which less text than this does not repay. */
const TEXT_FOR_A_THREAD = 1_500_000
const MAX_THREADS = 3

/**
 * Spare cores parse files from the last one backwards, while the main thread goes forwards. It
 * never waits for them: what a slow or failed thread has not delivered, it parses itself.
 */
export class ParallelExtraction {
  readonly #positions: ReadonlyMap<string, number>
  readonly #reached = new Int32Array(new SharedArrayBuffer(4))
  readonly #threads: { worker: Worker; port: MessagePort }[] = []
  readonly #delivered = new Map<string, string>()

  constructor(name: LanguageName, entries: readonly (readonly [string, { text: string }])[]) {
    const files = entries.map(([file, { text }], position) => ({ position, file, text })).reverse()
    this.#positions = new Map(files.map(({ file, position }) => [file, position]))

    const length = files.reduce((sum, { text }) => sum + text.length, 0)
    const worthwhile = Math.floor(length / TEXT_FOR_A_THREAD)
    const count = Math.min(worthwhile, availableParallelism() - 1, MAX_THREADS)
    for (let thread = 0; thread < count; thread++) {
      const share = files.filter(({ position }) => position % count === thread)
      this.#start({ name, files: share, reached: this.#reached })
    }
  }

  /** A file's facts, if a thread has them ready. Ask in the order of the entries. */
  take(file: string): FileFacts | undefined {
    Atomics.store(this.#reached, 0, this.#positions.get(file) ?? 0)
    for (const { port } of this.#threads) {
      for (let received; (received = receiveMessageOnPort(port));) {
        this.#delivered.set(...(received.message as WorkerResult))
      }
    }

    const json = this.#delivered.get(file)
    this.#delivered.delete(file)
    return json === undefined ? undefined : (JSON.parse(json) as FileFacts)
  }

  stop(): void {
    for (const { worker, port } of this.#threads) {
      port.close()
      void worker.terminate()
    }
  }

  #start(task: Omit<WorkerTask, 'port'>): void {
    const { port1, port2: port } = new MessageChannel()
    try {
      const worker = new Worker(new URL('./extract-worker.js', import.meta.url), {
        workerData: { ...task, port } satisfies WorkerTask,
        transferList: [port],
        execArgv: [],
        // No deeper than the main thread, so that a file's facts never depend on who parses it.
        resourceLimits: { stackSizeMb: 1 },
      })
      worker.on('error', () => {}).unref()
      this.#threads.push({ worker, port: port1 })
    } catch {
      // This host allows no threads.
      port1.close()
    }
  }
}
