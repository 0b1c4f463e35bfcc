import type * as ast from 'oxc-parser'
import type { CommonJsExports, Context } from './context.ts'
import { functionSymbol } from './factories.ts'
import { assignMember } from './members.ts'
import type { NamedValue } from './named-values.ts'
import { isIdentifier, isMemberOf } from './nodes.ts'
import { emptyShape, localValue, oneOf, raw, type RawHolder, type RawTerm } from './raw-terms.ts'

function isModuleExports(node: ast.Node, { scope }: Context): boolean {
  return isMemberOf(node, 'module', 'exports') && !scope.find('module', 'value')
}

export function isExportTarget(target: ast.MemberExpression, context: Context): boolean {
  if (isModuleExports(target, context) || isModuleExports(target.object, context)) return true
  return isIdentifier(target.object, 'exports') && !context.scope.find('exports', 'value')
}

export function assignCommonJs(
  target: ast.MemberExpression,
  name: string,
  given: NamedValue,
  context: Context,
): void {
  const { file } = context
  const exports = (file.commonJs ??= { whole: [], named: emptyShape('object') })
  const holder: RawHolder = { is: 'holder', ...given }
  file.isModule = true

  if (isModuleExports(target, context)) {
    exports.whole.push(holder)
    exports.named = emptyShape('object')
  } else {
    assignMember(exports.named, name, given)
  }

  file.afterAssignments.push(() => {
    const value = localValue(holder)
    const members = value.is === 'shape' ? (value.members as RawHolder[]) : []

    for (const each of [holder, ...members]) {
      const symbol = definitionOf(each)
      if (symbol !== undefined) file.facts.symbols[symbol].exported = true
    }
  })
}

function definitionOf(holder: RawHolder): number | undefined {
  const value = localValue(holder)
  return value.is === 'class' ? value.symbol : functionSymbol(holder)
}

/** The value that `require` gives. */
export function commonJsValue({ whole, named }: CommonJsExports): RawTerm {
  if (whole.length === 0) return named
  const value = oneOf('union', whole)
  return named.members.length === 0 ? value : raw({ is: 'all', parts: [value, named] })
}
