import { spawnSync } from 'node:child_process'
import { LIMITS, UsageError } from '@unplugin-sage/core/diagnostics'
import type { Report } from '@unplugin-sage/core/evidence'
import { decodeText } from '@unplugin-sage/core/host'
import { readInput } from '../../read-input.ts'

export async function readReport(
  file: string,
  reviewer: string | undefined,
  edits: string[],
): Promise<Report> {
  const text = await readText(file)
  if (text.trim() === '') {
    throw new UsageError(`the report \`${file}\` is empty`, 'write down what the reviewer found')
  }
  return { reviewer: reviewer ?? presentUser(), date: new Date().toISOString(), text, edits }
}

async function readText(file: string): Promise<string> {
  const bytes = await readInput('report', file, LIMITS.reportMiB)
  try {
    return decodeText(bytes, { fatal: true })
  } catch {
    throw new UsageError(`the report \`${file}\` is not text`, 'save it as UTF-8')
  }
}

function presentUser(): string {
  const git = spawnSync('git', ['config', 'user.name'], { encoding: 'utf8' })
  const name = (git.status === 0 && git.stdout.trim()) || process.env.USER || process.env.USERNAME
  if (!name) throw new UsageError('the reviewer is unknown', 'add `--reviewer NAME`')
  return name
}
