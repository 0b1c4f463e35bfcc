import type { Anchor, CodeAnalysis } from '@unplugin-sage/core/check'
import { textOf } from '@unplugin-sage/core/graph'
import { isOperation, type Unit } from '@unplugin-sage/core/model'
import type { UnitCode } from '../../shared/code.ts'
import type { FileFilter } from '../host.ts'
import { callUsesOf } from './call-uses.ts'
import { excerptOf } from './excerpt.ts'
import { describeUnparsed, unparsedFilesIn } from './unparsed.ts'

export function describeCode(code: CodeAnalysis, unit: Unit, isShown: FileFilter): UnitCode {
  const anchors = code.correspondence.anchorsOf(unit)
  const showsCalls = isOperation(unit) && anchors.every(({ file }) => isShown(file))
  const unparsed = unparsedFilesIn(code.graph)
  const word = unit.kind === 'crate' ? 'crate' : unit.name
  const naming = unparsed.filter(
    ({ text }) => anchors.length === 0 && text.includes('sage') && text.includes(word),
  )
  return {
    unparsed: describeUnparsed(unparsed),
    hiddenIn: describeUnparsed(naming),
    anchors: anchors.map((anchor) => describeAnchor(code, anchor, isShown)),
    calls: showsCalls ? callUsesOf(code.written, unit, isShown) : undefined,
  }
}

function describeAnchor(
  { graph }: CodeAnalysis,
  { file, annotation, symbol }: Anchor,
  isShown: FileFilter,
): UnitCode['anchors'][number] {
  const source = textOf(graph.files.get(file)!)
  const { line, column } = symbol ?? annotation
  const { startLine = line, endLine = line } = symbol ?? {}
  const lines = {
    startLine,
    count: endLine - startLine + 1,
    lineAt: (at: number) => source.line(startLine + at) ?? '',
  }
  return { ...excerptOf({ file, line, column }, lines, isShown), isMarker: !symbol }
}
