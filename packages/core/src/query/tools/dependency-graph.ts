import { plural } from '../../diagnostics/index.ts'
import { findCycles } from '../../graph/index.ts'
import type { IndexedFile } from '../../source/index.ts'
import { type Counts, MOST_CANDIDATES } from '../describe.ts'
import { cap } from '../lists.ts'
import { findScope } from '../lookup/files.ts'
import { UNSEEN_IMPORTS } from './dependencies.ts'
import { indent, listed, splitCounts } from './format.ts'
import { flag, optional, text, withDefault } from './parameters.ts'
import { defineTool, limit } from './tool.ts'

export const dependencyGraphTool = defineTool({
  name: 'get_dependency_graph',
  summary: 'The imports among the files of a folder, and their cycles.',
  details: `It counts pairs of files. A cycle is a group of files that all lead to each other by resolved imports, shown with one way round. Imports that leave the folder are left out. ${UNSEEN_IMPORTS}`,
  parameters: {
    path: optional(text('A folder. The whole project by default.')),
    types: withDefault(true, flag('Whether imports of types alone count.')),
    limit,
  },
  answer(context, { path, types, limit }) {
    const { showPath } = context
    const { files } = findScope(context, path)
    const inside = new Set(files.map(({ facts }) => facts.file))
    const nodes = files.map((file) => importsWithin(file, inside, types))
    const cycles = findCycles(new Map(nodes.map(({ file, resolved }) => [file, resolved])))
    const edges: Counts = {
      resolved: nodes.reduce((sum, node) => sum + node.resolved.length, 0),
      viaAmbiguous: nodes.reduce((sum, node) => sum + node.ambiguous.length, 0),
    }

    const importers = nodes.filter((node) => node.resolved.length + node.ambiguous.length > 0)
    return {
      files: files.length,
      edges,
      cycles: cap(cycles, limit, (cycle) => ({
        files: cap(cycle.files, limit, showPath),
        path: cycle.path.map(showPath),
      })),
      imports: cap(importers, limit, ({ file, resolved, ambiguous }) => ({
        file: showPath(file),
        resolved: cap(resolved, limit, showPath),
        ambiguous: cap(ambiguous, MOST_CANDIDATES, showPath),
      })),
    }
  },
  render({ files, edges, cycles, imports }) {
    const importLines = listed(imports, ({ file, resolved, ambiguous }) => {
      const near = (target: string): string => fromFolderOf(file, target)
      const targets = [
        ...listed(resolved, near),
        ...listed(ambiguous, (one) => `${near(one)} [ambiguous]`),
      ]
      return `${file} → ${targets.join(', ')}`
    })
    return [
      plural(files, 'file'),
      `cycles: ${cycles.total || 'none'}`,
      ...indent(
        listed(cycles, (one) => `${plural(one.files.total, 'file')}: ${one.path.join(' → ')}`),
      ),
      `imports: ${splitCounts(edges)}`,
      ...indent(importLines),
    ]
  },
})

function importsWithin(
  { facts, links }: IndexedFile,
  inside: ReadonlySet<string>,
  withTypes: boolean,
): { file: string; resolved: string[]; ambiguous: string[] } {
  const counting = links.imports.filter((_, at) => withTypes || !facts.imports[at].typeOnly)
  const targetsOf = (status: string): string[] => {
    const targets = counting.flatMap((link) => (link.status === status ? link.targets : []))
    return [...new Set(targets)].filter((file) => inside.has(file) && file !== facts.file).sort()
  }
  const resolved = targetsOf('resolved')
  const ambiguous = targetsOf('ambiguous').filter((file) => !resolved.includes(file))
  return { file: facts.file, resolved, ambiguous }
}

/** A neighbour needs no folder. */
function fromFolderOf(file: string, target: string): string {
  const folder = file.replace(/[^/]*$/, '')
  return folder && target.startsWith(folder) ? `./${target.slice(folder.length)}` : target
}
