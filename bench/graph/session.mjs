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
const { Project } = await import(pathToFileURL(indexer).href)
const project = new Project({ cwd: process.cwd(), settings: { model: '.' }, purposes: ['graph'] })
const update = async (paths) => (await project.update(paths)).graph

let graph
const indexMs = await time(async () => (graph = await update()))
console.log(JSON.stringify({ files: graph.files.size, indexMs, ...(edit && (await timeEdits())) }))

async function timeEdits() {
  const files = [...graph.files.values()].map(({ facts }) => facts)
  const step = Math.ceil(files.length / EDITED_FILES)
  const times = []
  for (const { file, language } of files.filter((_, at) => at % step === 0)) {
    const original = readFileSync(file)
    appendFileSync(file, ADDITIONS[language])
    let edited
    times.push(await time(async () => (edited = await update([file]))))
    if (edited === graph) throw new Error(`The edit of ${file} was missed.`)

    writeFileSync(file, original)
    graph = await update([file])
  }
  return { updateMs: median(times), slowestUpdateMs: Math.max(...times) }
}
