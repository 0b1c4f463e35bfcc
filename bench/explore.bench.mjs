// npm run bench -- explore: how many of the lines that answer a question arrive, beside codegraph.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { peerAnswers } from './explore/peer.mjs'
import { copyProject, PROJECTS } from './explore/projects.mjs'
import { withServer } from './explore/server.mjs'
import { inScratchFolder, report } from './measure.mjs'

/** Both tools print a heading for each file, and then its lines as number, tab and text. */
const FILE_HEADING = /^(?:## |\*\*`)([^\s`]+)/

export default async function explore() {
  const rows = []
  for (const project of PROJECTS) {
    rows.push(...(await inScratchFolder((root) => askAll(project, root))))
  }
  console.table(rows)

  const sum = (column) => rows.reduce((total, row) => total + row[column], 0)
  for (const column of ['sage', 'codegraph', 'sage, half the size']) {
    const share = ((100 * sum(column)) / sum('lines')).toFixed(1)
    const whole = rows.filter((row) => row[column] === row.lines).length
    console.log(
      `${column}: ${sum(column)} of ${sum('lines')} lines (${share}%), ${whole} whole answers`,
    )
  }
  report('answering lines beyond those of codegraph', sum('sage') - sum('codegraph'), {
    atLeast: 1,
  })
}

/** Each question's budget is the size of codegraph's answer to it. */
async function askAll(project, root) {
  await copyProject(project, root)
  const theirs = peerAnswers(project, root)

  return withServer(root, async (ask) => {
    const rows = []
    for (const [at, { question, answer }] of project.questions.entries()) {
      const wanted = answeringLines(root, answer)
      const size = theirs[at].length
      const ours = async (budget) => {
        const text = await ask('explore', { query: question, budget })
        if (text.length > budget) throw new Error(`"${question}" went over its budget.`)
        return countDelivered(text, wanted)
      }
      rows.push({
        question: question.slice(0, 50),
        size,
        lines: wanted.size,
        sage: await ours(size),
        codegraph: countDelivered(theirs[at], wanted),
        'sage, half the size': await ours(size >> 1),
      })
    }
    return rows
  })
}

/** Blank lines answer nothing. */
function answeringLines(root, answer) {
  const wanted = new Set()
  for (const [file, ranges] of Object.entries(answer)) {
    const lines = readFileSync(join(root, file), 'utf8').split('\n')
    for (const [first, last] of ranges) {
      for (let line = first; line <= last; line++) {
        if (lines[line - 1].trim()) wanted.add(keyOf(file, line, lines[line - 1]))
      }
    }
  }
  return wanted
}

function countDelivered(output, wanted) {
  const delivered = new Set()
  let file
  for (const text of output.split('\n')) {
    file = FILE_HEADING.exec(text)?.[1] ?? file
    const [, line, code] = /^\s*(\d+)\t(.*)$/.exec(text) ?? []
    if (line) delivered.add(keyOf(file, line, code))
  }
  return [...wanted].filter((key) => delivered.has(key)).length
}

function keyOf(file, line, code) {
  return `${file}:${line}:${code.trim()}`
}
