import { CallSteps, isExternal, isItem, type Step, testsMatcher } from '@unplugin-sage/core/check'
import {
  type Definition,
  definitionIn,
  definitionsIn,
  idOf,
  stoppedFlows,
} from '@unplugin-sage/core/graph'
import type { Snapshot } from '@unplugin-sage/core/project'
import {
  type CodeGraph,
  type FileFacts,
  isCallable,
  isType,
  NO_SYMBOL,
  type SymbolKind,
} from '@unplugin-sage/core/source'
import { cached, groupBy } from '@unplugin-sage/core/util'
import type { MapCode, SymbolRow } from '../../shared/map/data.ts'
import type { FileFilter } from '../host.ts'
import { findEffects } from './effects.ts'
import { universeOf } from './files.ts'

const CLASSES = new Set<SymbolKind>(['class', 'abstract class', 'struct'])

/** Functions and classes have a box, and so has whatever holds one. */
const kindsIn = cached(({ symbols }: FileFacts): SymbolRow[2][] => {
  const kinds = symbols.map((symbol): SymbolRow[2] => {
    if (isCallable(symbol)) return 'function'
    return CLASSES.has(symbol.kind) ? 'class' : 'inner'
  })
  for (let at = symbols.length - 1; at >= 0; at--) {
    const { parent } = symbols[at]
    if (kinds[at] !== 'inner' && kinds[parent] === 'inner') {
      kinds[parent] = isType(symbols[parent]) ? 'class' : 'object'
    }
  }
  return kinds
})

/** It takes the steps that `calls` and `reaches` take, so that the map and the checks agree. */
export function describeCode(snapshot: Snapshot, graph: CodeGraph, isShown: FileFilter): MapCode {
  const isTest = testsMatcher(universeOf(snapshot, graph))
  const steps =
    snapshot.boundaries?.clauses.at(0)?.clause.scene.calls ?? new CallSteps(graph, isTest)
  // A file does not answer for its `#[cfg(test)]` module.
  const counts = (one: Definition): boolean => !isTest(one) || isTest(one.file)
  const files = [...graph.files.keys()]
  const all = [...graph.files.values()].map(({ facts }) => [
    definitionIn(facts, NO_SYMBOL),
    ...definitionsIn(facts),
  ])
  const definitions = all.flat().filter(counts)
  const numbers = new Map<unknown, number>(all.flat().map((one, at) => [one, at]))

  const symbols = all.flatMap((own, file) => {
    const first = numbers.get(own[0])!
    const hasNames = isShown(files[file])
    return own.map((one) => rowOf(one, file, first, hasNames && counts(one)))
  })

  // A variant, or a function without a name, stands for the symbol that holds its text.
  const numberOf = ({ facts, index }: Definition): number =>
    numbers.get(definitionIn(facts, index))!
  const calls = definitions.flatMap((definition) => {
    const from = numberOf(definition)
    const sites = groupBy(callsOf(definition, steps), ({ links }) => links[0].site)
    return [...sites].flatMap(([{ line }, own]) => {
      const targets = new Set(own.map(({ to }) => numberOf(to as Definition)))
      // A construction leads to a type and to its constructor, and is one call.
      if (targets.size > 1) for (const target of targets) targets.delete(symbols[target][1])
      return Array.from(targets, (to) => [from, to, line] as const)
    })
  })
  const effects = findEffects(definitions, numberOf, steps, isShown)
  return { files, symbols, calls, effects, lacksCalls: stoppedFlows(graph).size > 0 }
}

/** The certain ones that lead to the project's code, also by way of a library such as a bus. */
function callsOf(definition: Definition, steps: CallSteps): Step[] {
  const isOutside = ({ to }: Step): boolean => isItem(to) && isExternal(to)
  return steps
    .from(definition)
    .flatMap((step) => (isOutside(step) ? steps.from(step.to) : step))
    .filter((step) => step.links.length > 0 && !step.doubt && isItem(step.to) && !isOutside(step))
}

/** `first` is the number of the file's top level, which its symbols follow. */
function rowOf(definition: Definition, file: number, first: number, hasNames: boolean): SymbolRow {
  const { index, symbol, facts, name } = definition
  const { parent, startLine, endLine } = symbol
  const above = parent === NO_SYMBOL ? -1 : first + 1 + parent
  if (index === NO_SYMBOL || !hasNames) return [file, above, 'inner', '', startLine, endLine]
  const kind = kindsIn(facts)[index]
  if (kind === 'inner') return [file, above, kind, name, startLine, endLine]
  const key = idOf(definition).slice(idOf(definitionIn(facts, parent)).length)
  return [file, above, kind, name, startLine, endLine, key]
}
