import { plural } from '../../diagnostics/index.ts'
import { definitionsIn, linesOf } from '../../graph/index.ts'
import { type IndexedFile, isCallable, isType, NO_SYMBOL } from '../../source/index.ts'
import { groupBy } from '../../util/index.ts'
import type { QueryContext } from '../context.ts'
import { cap, type Capped } from '../lists.ts'
import { findScope, type Scope } from '../lookup/files.ts'
import { indent, leftOut, listed } from './format.ts'
import { integer, optional, text, withDefault } from './parameters.ts'
import { defineTool, limit } from './tool.ts'

type TreeEntry =
  | { file: string; lines: number; unparsed?: true; symbols: Capped<string> }
  | { folder: string; files: number; lines: number }

const MOST_SKELETON_NAMES = 8

export const repositoryTreeTool = defineTool({
  name: 'get_repository_tree',
  summary: 'The source files by folder, each with its main types and functions.',
  details:
    'It goes as deep as `limit` allows, and gives the totals of the folders below that. It cannot see ignored files or those of other languages.',
  parameters: {
    path: optional(text('A folder. The whole project by default.')),
    depth: optional(integer('How many levels to open.', 1, 100)),
    limit: withDefault(100, limit),
  },
  answer(context, { path, depth, limit }) {
    const scope = findScope(context, path)
    const groups = [...groupsAt(scope, depth ?? deepestWithin(scope, limit))]
    return {
      files: scope.files.length,
      entries: cap(groups, limit, ([key, files]) => treeEntry(context, key, files)),
    }
  },
  render({ files, entries }) {
    const pathOf = (entry: TreeEntry): string => ('file' in entry ? entry.file : entry.folder)
    const folderOf = (entry: TreeEntry): string => pathOf(entry).replace(/[^/]*$/, '')
    const lines = [...groupBy(entries.items, folderOf)].flatMap(([folder, inFolder]) => {
      const rows = inFolder.map((entry) => pathOf(entry).slice(folder.length) + treeDetails(entry))
      return [folder || './', ...indent(rows)]
    })
    return [plural(files, 'source file'), ...lines, ...leftOut(entries)]
  },
})

/** The files under their own path, or under that of the folder in which `depth` ends. */
function groupsAt({ path, files }: Scope, depth: number): Map<string, IndexedFile[]> {
  const segments = (path === '' ? 0 : path.split('/').length) + depth
  return groupBy(files, ({ facts }) => facts.file.split('/', segments).join('/'))
}

function deepestWithin(scope: Scope, limit: number): number {
  for (let depth = 1; ; depth++) {
    const deeper = groupsAt(scope, depth + 1)
    // A lone folder says nothing, so it is opened even if only a part of it can be listed.
    if (deeper.size > limit) return groupsAt(scope, depth).size > 1 ? depth : depth + 1
    if ([...deeper].every(([key, [first]]) => key === first.facts.file)) return depth + 1
  }
}

function treeEntry({ showPath }: QueryContext, key: string, files: IndexedFile[]): TreeEntry {
  const lines = files.reduce((sum, file) => sum + linesOf(file).length, 0)
  const [{ facts }] = files
  if (key !== facts.file) return { folder: showPath(key), files: files.length, lines }

  const outermost = definitionsIn(facts).filter(
    ({ symbol: { parent, owner } }) =>
      !owner && (parent === NO_SYMBOL || facts.symbols[parent].componentScript),
  )
  const main = outermost
    .filter((one) => isType(one.symbol) || isCallable(one.symbol) || one.symbol.exported)
    .sort((a, b) => Number(!a.symbol.exported) - Number(!b.symbol.exported))
  const symbols = cap(main, MOST_SKELETON_NAMES, (one) =>
    isCallable(one.symbol) ? `${one.name}()` : one.name,
  )
  return { file: showPath(key), lines, unparsed: facts.error && true, symbols }
}

function treeDetails(entry: TreeEntry): string {
  const lines = plural(entry.lines, 'line')
  if ('folder' in entry) return `/ (${plural(entry.files, 'file')}, ${lines})`
  if (entry.unparsed) return ` (${lines}, does not parse)`
  return ` (${lines}) ${listed(entry.symbols, String).join(', ')}`.trimEnd()
}
