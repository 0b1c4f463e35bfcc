import { existsSync } from 'node:fs'
import { join } from 'pathe'
import {
  type Baseline,
  BASELINE_FILE,
  formatBaseline,
  parseBaseline,
} from '../../conformance/index.ts'
import { errorAt, SourceText, UsageError } from '../../diagnostics/index.ts'
import { unreadable } from '../../diagnostics/messages/project.ts'
import { decodeText } from '../decode.ts'
import { readBytes, reasonOf } from '../read-file.ts'
import type { Snapshot } from '../snapshot.ts'
import { replaceFile } from '../write-file.ts'

const MOST_MIB = 64

/** Gives `known` back if the file's text is still the same. */
export function readBaseline(root: string, known: Baseline | undefined): Baseline | undefined {
  const path = join(root, BASELINE_FILE)
  if (!existsSync(path)) return undefined
  try {
    const text = decodeText(readBytes(path, MOST_MIB))
    return text === known?.source.text ? known : parseBaseline(new SourceText(BASELINE_FILE, text))
  } catch (error) {
    const fault = errorAt(undefined, unreadable(BASELINE_FILE, reasonOf(error)))
    return { source: new SourceText(BASELINE_FILE, ''), entries: [], fault }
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
