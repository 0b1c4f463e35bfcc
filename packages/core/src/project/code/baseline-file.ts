import { existsSync } from 'node:fs'
import { join } from 'pathe'
import {
  type Baseline,
  BASELINE_FILE,
  formatBaseline,
  refusedBaseline,
  toBaseline,
} from '../../check/index.ts'
import { errorAt, SourceText, UsageError } from '../../diagnostics/index.ts'
import { damagedBaseline } from '../../diagnostics/messages/calls.ts'
import { unreadable } from '../../diagnostics/messages/project.ts'
import { decodeText } from '../decode.ts'
import { type JsonError, parseJson } from '../json.ts'
import { readBytes, reasonOf } from '../read-file.ts'
import type { Snapshot } from '../snapshot.ts'
import { replaceFile } from '../write-file.ts'

const MOST_MIB = 64

/** Gives `known` back if the file's text is still the same. */
export async function readBaseline(
  root: string,
  known: Baseline | undefined,
): Promise<Baseline | undefined> {
  const path = join(root, BASELINE_FILE)
  if (!existsSync(path)) return undefined
  try {
    const text = decodeText(readBytes(path, MOST_MIB))
    return text === known?.source.text ? known : await parseBaseline(text)
  } catch (error) {
    const fault = errorAt(undefined, unreadable(BASELINE_FILE, reasonOf(error)))
    return { source: new SourceText(BASELINE_FILE, ''), entries: [], fault }
  }
}

async function parseBaseline(text: string): Promise<Baseline> {
  const source = new SourceText(BASELINE_FILE, text)
  try {
    return toBaseline(source, await parseJson(text))
  } catch (error) {
    const { message, range } = error as JsonError
    return refusedBaseline(source, damagedBaseline(message), range)
  }
}

/** Accepts every fault of the code as it is now, and says how many those are. */
export async function writeBaseline({ root, findings }: Snapshot): Promise<number> {
  const unparsed = findings.find(({ diagnostic }) => diagnostic.code === 'source.unparsed')
  if (unparsed) {
    const message = `the baseline is left as it is, because ${unparsed.subject} does not parse`
    throw new UsageError(message, 'mend that file first, or the faults in it would be forgotten')
  }
  await replaceFile(join(root, BASELINE_FILE), formatBaseline(findings))
  return findings.length
}
