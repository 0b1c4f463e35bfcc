/** Finds the files that a glob, a context or a template imports. */
import { matchGlob } from '../../../util/globs.ts'
import { childOf, isWithin, memoize } from '../../../util/index.ts'
import type { FilePattern } from '../../facts.ts'
import type { Workspace } from '../../language.ts'
import { originOfSpecifier } from '../origins.ts'
import { isDeclarationFile } from '../parse.ts'
import type { External, ResolveModule } from '../resolution.ts'

export type MatchFiles = (
  importer: string,
  pattern: FilePattern,
) => string[] | External | 'unresolved'

/** The folders before the first wildcard, and the rest. */
const GLOB = /^((?:(?:\\.|[^\\/*?[{(])*\/)*)(.*)$/s
const CODE_EXTENSION = /\.([cm]?)[jt]sx?$/

export function createFileMatcher(
  { files, listed = files }: Workspace,
  resolve: ResolveModule,
): MatchFiles {
  const filesIn = memoize((folder: string) => listed.filter((file) => isWithin(file, folder)))

  function expand(importer: string, glob: string, pattern: FilePattern): ReturnType<MatchFiles> {
    const [, start, rest] = GLOB.exec(glob)!
    if (/^[./]/.test(start) && originOfSpecifier(start)) return 'external'
    const base = start ? resolve(importer, start.replace(/\\(.)/g, '$1'), 'folder') : { file: '' }
    if (typeof base === 'string') return base
    // The folder is missing, or all that it holds is ignored.
    if (filesIn(base.file).length === 0) return 'unresolved'

    const isMatch = matcherOf(rest, pattern)
    const { length } = childOf(base.file, '')
    return filesIn(base.file).filter((file) => isMatch(file.slice(length)))
  }

  return (importer, pattern) => {
    const wanted = pattern.globs.filter((glob) => !glob.startsWith('!'))
    const results = wanted.map((glob) => expand(importer, glob, pattern))
    const unwanted = new Set(
      pattern.globs.flatMap((glob) =>
        glob.startsWith('!') ? filesOf(expand(importer, glob.slice(1), pattern)) : [],
      ),
    )
    const found = [...new Set(results.flatMap(filesOf))].filter(
      (file) => file !== importer && !unwanted.has(file) && !isDeclarationFile(file),
    )
    if (found.length > 0) return found.sort()
    return results.find((result) => typeof result === 'string') ?? []
  }
}

function filesOf(result: ReturnType<MatchFiles>): string[] {
  return typeof result === 'string' ? [] : result
}

/** Takes paths relative to the glob's folder. */
function matcherOf(glob: string, { filter, isSpecifier }: FilePattern): (path: string) => boolean {
  if (glob === '') return () => false
  const isMatch = matchGlob(glob)
  if (isSpecifier) return (path) => spellingsOf(path).some((spelling) => isMatch(spelling))

  const expression = filter && regExpOf(filter)
  return (path) => isMatch(path) && (!expression || `./${path}`.search(expression) >= 0)
}

/** The ways in which a specifier may name a file. */
function spellingsOf(path: string): string[] {
  if (!CODE_EXTENSION.test(path)) return [path]
  const stem = path.replace(CODE_EXTENSION, '')
  return [path, path.replace(CODE_EXTENSION, '.$1js'), stem, stem.replace(/\/index$/, '')]
}

function regExpOf([source, flags]: readonly [string, string]): RegExp | undefined {
  try {
    return new RegExp(source, flags)
  } catch {
    // The parser does not look inside a regular expression. A broken one filters nothing out.
    return undefined
  }
}
