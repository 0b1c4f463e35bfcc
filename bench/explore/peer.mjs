import { createHash } from 'node:crypto'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { OFFLINE, peerBin } from '../graph/peers.mjs'
import { measureProcess } from '../graph/process.mjs'
import { installFolder } from '../install.mjs'

/** What `codegraph explore` prints for each of a project's questions. Kept between runs. */
export function peerAnswers(project, root) {
  const key = createHash('sha256').update(JSON.stringify(project)).digest('hex').slice(0, 12)
  const kept = join(installFolder(), `codegraph-explore-${key}.json`)
  if (existsSync(kept)) return JSON.parse(readFileSync(kept, 'utf8'))

  const bin = peerBin('codegraph')
  const run = (...args) => measureProcess(bin, args, { cwd: root, env: OFFLINE, keepOutput: true })

  run('init', '-y', root)
  const answers = project.questions.map(({ question }) => run('explore', question).stdout)
  writeFileSync(kept, JSON.stringify(answers))
  return answers
}
