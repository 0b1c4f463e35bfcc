import type * as ast from 'oxc-parser'
import type { SourceSymbol } from '../../facts.ts'
import { OPTIONS } from '../generated-code.ts'
import type { Context, Receiver } from './context.ts'
import { visitFunction } from './functions.ts'
import { visitOptions } from './libraries/vue.ts'
import { addGetter, addMember, declaredMember } from './members.ts'
import { visitNamedValue } from './named-values.ts'
import { emptyShape, member, raw, type RawShape, type RawTerm, UNKNOWN } from './raw-terms.ts'
import { visitPassed } from './sites.ts'
import { addSymbol, markPassed } from './symbols.ts'
import { visit } from './visit.ts'

export function visitObject(
  node: ast.ObjectExpression,
  context: Context,
  expected?: RawTerm,
): RawTerm {
  if (node === context.file.options && !expected) {
    return visitOptions((type) => visitObject(node, context, type))
  }
  const shape = emptyShape('object')
  if (expected) shape.implements = [expected]
  if (node === context.file.options) context.scope.declareValue(OPTIONS, shape)
  const owner = ownerOf(context)
  const isPassed = context.file.passedLiterals.delete(node)
  // Code that is given an object may call its methods with another `this`, as Vue does.
  const receiver: Receiver = expected ? { value: expected } : { value: shape, shape }

  for (const property of node.properties) {
    if (property.type === 'SpreadElement') {
      addSpread(shape, visit(property.argument, context), context)
      continue
    }

    const declared = declaredMember(property, context, owner)
    const { name } = declared

    if (property.kind === 'init') {
      const options = { receiver, isPassed, expected: expected && member(expected, name) }
      addMember(shape, { name, ...visitNamedValue(property.value, context, declared, options) })
    } else {
      const symbol = addSymbol(context, declared, property.kind === 'get' ? 'getter' : 'setter')
      if (isPassed) markPassed(symbol, context)
      const accessor = visitFunction(property.value, context, { symbol, receiver })
      if (property.kind === 'get') addGetter(shape, name, accessor)
    }
  }

  if (shape.members.length > 0) context.file.shapes.push(shape)
  return shape
}

function ownerOf({ file, parent }: Context): string | undefined {
  const symbol = file.facts.symbols[parent] as SourceSymbol | undefined
  return symbol?.kind === 'variable' || symbol?.kind === 'field' ? symbol.name : undefined
}

/** A spread may replace any member before it, so those move to a base behind the spread. */
function addSpread(shape: RawShape, spread: RawTerm, { file }: Context): void {
  shape.open = true
  const earlier = { ...shape }
  if (earlier.members.length > 0) file.shapes.push(earlier)
  const isFirst = shape.members.length === 0 && !shape.bases

  shape.bases = isFirst ? [spread] : [spread, earlier]
  shape.members = []
}

export function visitArray(
  node: ast.ArrayExpression,
  context: Context,
  expected?: RawTerm,
): RawTerm {
  const element = expected && raw({ is: 'element', of: expected })
  const isPassed = context.file.passedLiterals.delete(node)
  const runs = isPassed && context.file.runs.get(node) === 'later' ? 'later' : 'unknown'

  for (const item of node.elements) {
    if (item && isPassed) visitPassed(item, context, element, runs)
    else if (item) visit(item, context, element)
  }
  return raw({ is: 'array', of: UNKNOWN })
}

/** The items of `[open, toggle] as const` keep their places. */
export function visitConstant(node: ast.Node, context: Context, expected?: RawTerm): RawTerm {
  const isList = node.type === 'ArrayExpression' && !context.file.passedLiterals.has(node)
  if (!isList || !node.elements.every(isPlainItem)) return visit(node, context, expected)

  const tuple = { ...emptyShape('interface'), bases: [raw({ is: 'array', of: UNKNOWN })] }
  const element = expected && raw({ is: 'element', of: expected })
  for (const [at, item] of node.elements.entries()) {
    addMember(tuple, { name: String(at), value: visit(item, context, element) })
  }
  return tuple
}

function isPlainItem(item: ast.Node | null): item is ast.Expression {
  return item !== null && item.type !== 'SpreadElement'
}
