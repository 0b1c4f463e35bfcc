/** The facts of a file at the depths below `calls`. */
import type { FileFacts } from '../../facts.ts'
import { byPlace, emptyFacts, LineMap } from '../../shared/index.ts'
import { mayAutoImport } from '../auto-imports/uses.ts'
import { Comments } from '../comments.ts'
import { MappedLines } from '../generated-code.ts'
import { faultAt, type ParsedScript, type ParseFailure, withLazyScript } from '../parse.ts'
import type { Surroundings } from '../surroundings.ts'
import { parseWhole } from '../whole-script.ts'
import type { ModuleDetail } from './detail.ts'
import { readModule } from './read-module.ts'
import { MissingNode } from './tree.ts'

type Facts = FileFacts<ModuleDetail>

export function readImports(
  file: string,
  text: string,
  needsErasure = true,
  surroundings?: Surroundings,
): Facts {
  const lines = new MappedLines(text)

  function read(script: ParsedScript): Facts {
    const { importSites: _, ...module } = readModule(text, script, lines, needsErasure)
    const tags = text.includes('@sage') ? [...new Comments(script, lines).annotations] : []
    const annotations = tags.filter(({ kind }) => kind === 'allow').sort(byPlace)
    return { ...emptyFacts(file, 'typescript', module.detail), ...module, annotations }
  }

  try {
    // The comments of the lazy tree have no text.
    const tables = surroundings?.autoImports
    const needsTree = text.includes('@sage') || (tables && mayAutoImport(text, tables))
    const facts = needsTree ? undefined : withLazyScript(file, text, read)
    if (facts) return facts
  } catch (error) {
    if (!(error instanceof MissingNode)) throw error
  }

  const parsed = parseWhole(file, text, lines, surroundings)
  return 'program' in parsed ? read(parsed) : unreadImports(file, parsed, lines)
}

export function unreadImports(file: string, failure: ParseFailure, lines = new LineMap('')): Facts {
  return emptyFacts(file, 'typescript', { imports: [] }, faultAt(failure, lines))
}
