// session.mjs INDEXER [--edit]: times one index of the working folder from inside a new process.
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { median, time } from '../measure.mjs'

const EDITED_FILES = 15
/** Each edit adds a function and a call, so no linker can treat it as a change of comments. */
const ADDITIONS = {
  typescript: '\nfunction addedByEdit() { addedByEdit() }\n',
  rust: '\npub fn added_by_edit() { added_by_edit() }\n',
  python: '\ndef added_by_edit():\n    added_by_edit()\n',
}

const [indexer, edit] = process.argv.slice(2)
const { createSourceIndex } = await import(pathToFileURL(indexer).href)
const index = createSourceIndex({ root: process.cwd() })

let graph
const indexMs = await time(async () => (graph = await index.refresh()))
console.log(JSON.stringify({ files: graph.files.size, indexMs, ...(edit && (await timeEdits())) }))

async function timeEdits() {
  const files = [...graph.files.values()].map(({ facts }) => facts)
  const step = Math.ceil(files.length / EDITED_FILES)
  const times = []
  for (const { file, language } of files.filter((_, at) => at % step === 0)) {
    const original = readFileSync(file)
    appendFileSync(file, ADDITIONS[language])
    let edited
    times.push(await time(async () => (edited = await index.update([file]))))
    if (edited === graph) throw new Error(`The edit of ${file} was missed.`)

    writeFileSync(file, original)
    graph = await index.update([file])
  }
  return { updateMs: median(times), slowestUpdateMs: Math.max(...times) }
}
