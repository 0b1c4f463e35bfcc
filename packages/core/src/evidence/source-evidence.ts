import { type Finding, gapAt, placeIn } from '../diagnostics/index.ts'
import { unparsedEntries } from '../diagnostics/messages/evidence.ts'
import type { CodeGraph, FileFacts, IndexedFile } from '../source/index.ts'
import { FileEntries } from './entries.ts'

export interface SourceEvidence {
  readonly files: readonly FileEntries[]
  /** The files that seem to have entries, and do not parse. */
  readonly unparsed: readonly IndexedFile[]
}

const ENTRY_TEXT = /(?<!\$)\{anchor\}`|@sage\s+test\b|sage::test\b/
const known = new WeakMap<FileFacts, FileEntries>()

export function findSourceEvidence(
  graph: CodeGraph | undefined,
  hasRules: boolean,
): SourceEvidence {
  const files: FileEntries[] = []
  const unparsed: IndexedFile[] = []

  for (const file of graph?.files.values() ?? []) {
    const { facts, links, text } = file
    if (links.unreachable) continue
    const mayHaveEntries = (): boolean => (hasRules && file.mayBeAnnotated) || ENTRY_TEXT.test(text)
    if (facts.error && mayHaveEntries()) unparsed.push(file)
    if (hasEntries(facts, hasRules)) files.push(entriesOf(file))
  }
  return { files, unparsed }
}

/** In a project without rules, a lone `>>` is only a comment. */
function hasEntries({ ruleComments, annotations }: FileFacts, hasRules: boolean): boolean {
  return (
    ruleComments.some(({ text }) => hasRules || text !== '>>') ||
    annotations.some(({ kind }) => kind === 'test')
  )
}

function entriesOf(file: IndexedFile): FileEntries {
  if (!known.has(file.facts)) known.set(file.facts, new FileEntries(file))
  return known.get(file.facts)!
}

export function unparsedGap({ facts: { file, error } }: IndexedFile): Finding {
  return {
    diagnostic: gapAt(placeIn(file, error!), unparsedEntries(error!.message)),
    subject: file,
  }
}
