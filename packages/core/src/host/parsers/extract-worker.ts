/** The entry of a thread that `ParallelExtraction` starts. */
import { workerData } from 'node:worker_threads'
import { loadLanguage } from './load-language.ts'
import type { WorkerResult, WorkerTask } from './worker-task.ts'

const { name, files, reached, port } = workerData as WorkerTask
const language = await loadLanguage(name)

for (const { position, file, text } of files) {
  if (position <= Atomics.load(reached, 0)) break
  const facts = language.extract(file, text)
  // A fault may be this thread's own, such as its smaller stack, so the main thread decides.
  if (!facts.error) port.postMessage([file, JSON.stringify(facts)] satisfies WorkerResult)
}
