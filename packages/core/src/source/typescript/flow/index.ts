/** A second walk over a file's tree, once its symbols and calls are known. */
import { groupBy } from '../../../util/index.ts'
import type { SymbolIndex } from '../../facts.ts'
import { type FlowFacts, NOTHING } from '../../flow.ts'
import type { FileState } from '../extract/context.ts'
import type { ParsedScript } from '../parse.ts'
import { readNode } from './expressions.ts'
import { Reader, Scope } from './reader.ts'
import { readStatements } from './statements.ts'

export function readFlow(
  script: ParsedScript,
  file: FileState,
  component?: SymbolIndex,
): FlowFacts {
  const reader = new Reader(file, readNode)
  const place = { start: 0, end: 0 }
  if (reader.isCommonJs) reader.declare('exports', reader.exports)

  if (component === undefined) readStatements(script.program.body, reader)
  else readComponent(script, component, reader)

  if (
    reader.isCommonJs &&
    !file.text.includes('__esModule') &&
    !file.facts.ownNames?.includes('default')
  ) {
    reader.set(
      reader.exports,
      reader.text('default'),
      reader.emit({ op: 'module', isCommonJs: true }),
      place,
    )
  }
  if (!file.isModule && !reader.isCommonJs) shareGlobals(reader)
  return reader.finishFile()
}

/** What runs for each instance is a function, and the file's default export. */
function readComponent(script: ParsedScript, symbol: SymbolIndex, reader: Reader): void {
  const { start = 0, end = 0 } = script.component!.instanceScript ?? {}
  const template = new Set(script.template)
  const parts = groupBy(
    script.program.body,
    (node) =>
      node.type !== 'ImportDeclaration' &&
      (template.has(node) || (node.start >= start && node.start < end)),
  )
  readStatements(parts.get(false) ?? [], reader)

  const { exports } = reader
  const index = reader.function({ symbol, at: start, end }, () => {
    // What an instance script exports are its props.
    reader.exports = NOTHING
    const scope = new Scope(reader.scope, reader.current, 'function')
    reader.within(scope, () => readStatements(parts.get(true) ?? [], reader))
  })
  const component = reader.emit({ op: 'function', index })
  reader.set(exports, reader.text('default'), component, { start, end: start })
}

/** What a script declares at its top, every other script sees. */
function shareGlobals(reader: Reader): void {
  const object = reader.emit({ op: 'external', name: 'globalThis' })
  for (const [name, value] of reader.scope.names ?? []) {
    reader.set(object, reader.text(name), value, { start: 0, end: 0 })
  }
}
