/** An `import()` runs the top level of its file, and of those that the file is the first to load. */
import {
  type CallSite,
  type CodeGraph,
  isCallable,
  isTestFile,
  NO_SYMBOL,
} from '../source/index.ts'
import { cached, groupBy, memoize, reachable } from '../util/index.ts'
import { type Definition, definitionIn, definitionsAround, holds } from './definitions.ts'
import type { Call } from './edge.ts'
import { importsIn, type ModuleImport } from './modules.ts'

/** As calls of those top levels. */
export function loadsFrom(graph: CodeGraph, definition: Definition): Call[] {
  const loads = indexLoads(graph)(definition.file).get(definition.index) ?? []
  return loads.filter(({ site }) => holds(definition, site))
}

const indexLoads = cached((graph: CodeGraph) =>
  memoize((file: string) => {
    const dynamic = importsIn(graph, file).filter(({ site, isErased }) => site.dynamic && !isErased)
    const loaded = dynamic.length > 0 ? loadedWith(graph, [file]) : undefined
    return groupBy(
      dynamic.flatMap((one) => callsOf(graph, one, loaded!)),
      ({ from }) => from.index,
    )
  }),
)

function staticImportsOf(graph: CodeGraph, file: string): string[] {
  return importsIn(graph, file).flatMap(({ site, link, isErased }) =>
    site.dynamic || isErased ? [] : link.targets,
  )
}

function loadedWith(graph: CodeGraph, files: readonly string[]): Set<string> {
  return reachable(files, (file) => staticImportsOf(graph, file))
}

/** An import in a Python function mostly breaks a cycle, and its module has long been loaded. */
const importedAtOnce = cached((graph: CodeGraph) => {
  const importers = [...graph.files].filter(
    ([file, { facts }]) => facts.language === 'python' && !isTestFile(file),
  )
  return new Set(importers.flatMap(([file]) => staticImportsOf(graph, file)))
})

function callsOf(
  graph: CodeGraph,
  { file, site: written, link }: ModuleImport,
  loaded: Set<string>,
): Call[] {
  const { facts } = graph.files.get(file)!
  const around = definitionsAround(facts, written.line)
  const from =
    around.find(({ symbol }) => isCallable(symbol)) ??
    around.at(0) ??
    definitionIn(facts, NO_SYMBOL)
  const { name, line, column, endColumn } = written
  const site: CallSite = { name, line, column, endColumn, from: from.index, kind: 'call' }

  const edgeTo = (files: readonly string[], status: Call['status']): Call[] => {
    const targets = files
      .flatMap((one) => graph.files.get(one) ?? [])
      .map((one) => definitionIn(one.facts, NO_SYMBOL))
    return targets.length > 0
      ? [{ from, site, status, targets, link: { status, targets }, declaration: undefined }]
      : []
  }
  // Other code may well have loaded these before.
  const further = [...loadedWith(graph, link.targets)].filter(
    (one) => !loaded.has(one) && !link.targets.includes(one),
  )
  const targets = link.targets.filter((one) => !(loaded.has(one) && importedAtOnce(graph).has(one)))
  const isFirst =
    link.status === 'resolved' && !targets.some((one) => importedAtOnce(graph).has(one))
  return [...edgeTo(targets, isFirst ? 'resolved' : 'ambiguous'), ...edgeTo(further, 'ambiguous')]
}
