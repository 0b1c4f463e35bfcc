/** The facts of a file at the depths below `calls`. */
import type { FileFacts } from '../../facts.ts'
import { byPlace, emptyFacts, LineMap } from '../../shared/index.ts'
import { Comments } from '../comments.ts'
import {
  faultAt,
  type ParsedScript,
  type ParseFailure,
  parseScript,
  withLazyScript,
} from '../parse.ts'
import type { ModuleDetail } from './detail.ts'
import { readModule } from './read-module.ts'
import { MissingNode } from './tree.ts'

type Facts = FileFacts<ModuleDetail>

export function readImports(file: string, text: string, needsErasure = true): Facts {
  const lines = new LineMap(text)

  function read(script: ParsedScript): Facts {
    const { importSites: _, ...module } = readModule(text, script, lines, needsErasure)
    const tags = text.includes('@sage') ? [...new Comments(script, lines).annotations] : []
    const annotations = tags.filter(({ kind }) => kind === 'allow').sort(byPlace)
    return { ...emptyFacts(file, 'typescript', module.detail), ...module, annotations }
  }

  try {
    // The comments of the lazy tree have no text.
    const facts = text.includes('@sage') ? undefined : withLazyScript(file, text, read)
    if (facts) return facts
  } catch (error) {
    if (!(error instanceof MissingNode)) throw error
  }

  const parsed = parseScript(file, text)
  return 'program' in parsed ? read(parsed) : unreadImports(file, parsed, lines)
}

export function unreadImports(file: string, failure: ParseFailure, lines = new LineMap('')): Facts {
  return emptyFacts(file, 'typescript', { imports: [] }, faultAt(failure, lines))
}
