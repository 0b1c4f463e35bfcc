import { plural } from '../../diagnostics/index.ts'
import { importsOfFile, walkImporters } from '../../graph/index.ts'
import { counted, MOST_CANDIDATES } from '../describe.ts'
import { cap } from '../lists.ts'
import { findFile } from '../lookup/files.ts'
import { doubt, indent, listed, placeOf, section } from './format.ts'
import { flag, text, withDefault } from './parameters.ts'
import { defineTool, limit } from './tool.ts'

export const UNSEEN_IMPORTS = 'It cannot see an import whose path is computed.'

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
    const { reached } = walkImporters(graph, file, args.transitive ? Infinity : 1)
    return {
      file: showPath(file),
      importers: counted(reached, args.limit, ({ node, via, depth, status }) => ({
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
