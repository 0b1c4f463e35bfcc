import type * as ast from 'oxc-parser'
import type { SourceSymbol, SymbolIndex } from '../../facts.ts'
import type { Context } from './context.ts'
import { memberName, unwrap } from './nodes.ts'
import { localValue } from './raw-terms.ts'

/** Gives a symbol the names of these decorators, once the file's imports are bound. */
export function nameDecorators(
  decorators: readonly ast.Decorator[] | undefined,
  index: SymbolIndex | undefined,
  context: Context,
): void {
  if (!decorators?.length || index === undefined) return

  context.file.afterWalk.push(() => {
    const symbol = context.file.facts.symbols[index] as SourceSymbol | undefined
    const names = decorators.flatMap(({ expression }) => exportedName(expression, context) ?? [])
    if (symbol && names.length > 0) {
      symbol.decorators = [...new Set([...(symbol.decorators ?? []), ...names])]
    }
  })
}

function exportedName(expression: ast.Node, { scope }: Context): string | undefined {
  let node = unwrap(expression)
  while (node.type === 'CallExpression') node = unwrap(node.callee)

  if (node.type === 'MemberExpression') return memberName(node)
  if (node.type !== 'Identifier') return undefined

  const value = localValue(scope.refer(node.name))
  return value.is === 'member' && value.name !== 'default' ? value.name : node.name
}
