import { createHash } from 'node:crypto'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { installFolder } from '../graph/corpora.mjs'
import { runCodegraph } from '../graph/peers.mjs'
import { measureProcess } from '../graph/process.mjs'

const OFFLINE = {
  DO_NOT_TRACK: '1',
  CODEGRAPH_TELEMETRY: '0',
  CODEGRAPH_NO_UPDATE_CHECK: '1',
  CODEGRAPH_NO_DOWNLOAD: '1',
  CODEGRAPH_NO_DAEMON: '1',
}

/** What `codegraph explore` prints for each of a project's questions. Kept between runs. */
export function peerAnswers(project, root) {
  const key = createHash('sha256').update(JSON.stringify(project)).digest('hex').slice(0, 12)
  const kept = join(installFolder(), `codegraph-explore-${key}.json`)
  if (existsSync(kept)) return JSON.parse(readFileSync(kept, 'utf8'))

  const bin = join(installFolder(), 'peers/node_modules/.bin/codegraph')
  if (!existsSync(bin)) runCodegraph(root)
  const run = (...args) => measureProcess(bin, args, { cwd: root, env: OFFLINE, keepOutput: true })

  run('init', '-y', root)
  const answers = project.questions.map(({ question }) => run('explore', question).stdout)
  writeFileSync(kept, JSON.stringify(answers))
  return answers
}
