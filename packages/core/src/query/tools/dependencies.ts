import { plural } from '../../diagnostics/index.ts'
import type { IndexedFile } from '../../source/index.ts'
import { cap } from '../lists.ts'
import { counted, type Counts, MOST_CANDIDATES } from '../describe.ts'
import { findCycles, importsOfFile, walkImporters } from '../graph/imports.ts'
import { findFile, findScope } from '../lookup/files.ts'
import { doubt, indent, listed, placeOf, section, splitCounts } from './format.ts'
import { flag, optional, text, withDefault } from './parameters.ts'
import { defineTool, limit } from './tool.ts'

const UNSEEN_IMPORTS = 'It cannot see an import whose path is computed.'

export const dependenciesTool = defineTool({
  name: 'get_dependencies',
  summary: "A file's imports, as written and as resolved.",
  details: `\`external\` is a package or the standard library, and \`unresolved\` leads to no known file. ${UNSEEN_IMPORTS}`,
  parameters: { file: text('A source file.'), limit: withDefault(200, limit) },
  answer(context, args) {
    const { facts, links } = findFile(context, args.file)
    return {
      file: context.showPath(facts.file),
      error: facts.error,
      imports: cap(
        [...facts.imports.entries()],
        args.limit,
        ([at, { name, line, names, typeOnly }]) => ({
          specifier: name,
          line,
          names,
          typeOnly,
          status: links.imports[at].status,
          targets: cap(links.imports[at].targets, MOST_CANDIDATES, context.showPath),
        }),
      ),
    }
  },
  render({ file, error, imports }) {
    if (error) return [`${file} does not parse, at line ${error.line}: ${error.message}`]
    const lines = listed(imports, ({ specifier, line, names, typeOnly, status, targets }) => {
      const target = targets.total > 0 ? ` → ${listed(targets, String).join(', ')}` : ''
      const tags = [...(status === 'resolved' ? [] : [status]), ...(typeOnly ? ['types'] : [])]
      const taken = names.length > 0 ? `: ${names.join(', ')}` : ''
      return `${line} ${specifier}${target}${tags.map((tag) => ` [${tag}]`).join('')}${taken}`
    })
    return [`${file}: ${plural(imports.total, 'import')}`, ...indent(lines)]
  },
})

export const importersTool = defineTool({
  name: 'find_importers',
  summary: 'The files that import a file, directly or through others.',
  details: `It counts files, each once. A file that imports a barrel imports what the barrel re-exports only transitively. ${UNSEEN_IMPORTS}`,
  parameters: {
    file: text('A source file.'),
    transitive: withDefault(false, flag('Whether to add the importers of the importers.')),
    limit,
  },
  answer(context, args) {
    const { graph, showPath } = context
    const { file } = findFile(context, args.file).facts
    const { arrivals } = walkImporters(graph, file, args.transitive ? Infinity : 1)
    return {
      file: showPath(file),
      importers: counted(arrivals, args.limit, ({ node, via, depth, status }) => ({
        file: showPath(node),
        line: importsOfFile(graph, via).find(({ from }) => from.file === node)!.site.line,
        imports: showPath(via),
        depth,
        status,
      })),
    }
  },
  render: ({ file, importers }) =>
    section(`importers of ${file}`, importers, (items) =>
      items.map((item) => {
        const step = item.depth > 1 ? ` → ${item.imports} (depth ${item.depth})` : ''
        return placeOf(item) + step + doubt(item)
      }),
    ),
})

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
