/** What a thread that extracts facts is given, and sends back. */
import type { MessagePort } from 'node:worker_threads'
import type { LanguageName } from '../../source/index.ts'

export interface WorkerTask {
  name: LanguageName
  /** Last first. */
  files: { position: number; file: string; text: string }[]
  /** Holds the position of the file that the main thread is at. */
  reached: Int32Array
  port: MessagePort
}

export type WorkerResult = [file: string, factsAsJson: string]
