/** A value that is given a name: by a variable, a property, an assignment or a default export. */
import type * as ast from 'oxc-parser'
import type { SymbolIndex } from '../../facts.ts'
import { type Context, type Declared, derive, type Receiver } from './context.ts'
import { visitFunction } from './functions.ts'
import { consumesCallback, isFunction, unwrap, wrappedFunction } from './nodes.ts'
import type { RawTerm } from './raw-terms.ts'
import { visitPassed } from './sites.ts'
import { addSymbol, markPassed, markInline } from './symbols.ts'
import { isCallbackProperty, returnsItsFunction } from './timing.ts'
import { readType } from './types.ts'
import { visit } from './visit.ts'

export interface NamedValue {
  value?: RawTerm
  type?: RawTerm
  symbol?: SymbolIndex
  wraps?: true
}

interface Options {
  expected?: RawTerm
  receiver?: Receiver
  /** It gets a symbol even if its value is plain data. */
  always?: boolean
  /** It stands in an argument or a prop. */
  isPassed?: boolean
}

export function visitNamedValue(
  node: ast.Node | null,
  context: Context,
  declared: Declared,
  { expected, receiver, always, isPassed }: Options,
): NamedValue {
  const inner = node && unwrap(node)

  if (inner && isFunction(inner)) {
    const symbol = addSymbol(context, declared, declared.isMember ? 'method' : 'function')
    if (isPassed) markPassed(symbol, context)
    expected = castType(node, context) ?? expected
    return {
      symbol,
      value: visitFunction(inner, context, { symbol, receiver, expected, start: declared.start }),
    }
  }

  if (inner?.type === 'ClassExpression') {
    const value = context.file.walker.visitClass(inner, context, declared)
    return { symbol: value.symbol, value }
  }

  const read = (value: ast.Node, inside: Context): RawTerm =>
    isPassed
      ? visitPassed(value, inside, expected, 'unknown', isCallbackProperty(declared.name))
      : visit(value, inside, expected)
  const isAnnotated = context.file.comments.annotates(declared.start)
  const wrapped = inner && (isAnnotated || !consumesCallback(inner)) && wrappedFunction(inner)
  if (!wrapped && !always && !isAnnotated && !holdsMethods(inner)) {
    return { value: node ? read(node, context) : undefined }
  }

  const symbol = addSymbol(context, declared, declared.isMember ? 'field' : 'variable')
  if (wrapped) {
    Object.assign(context.file.facts.symbols[symbol], { wrapsFunction: true, hasBody: true })
    context.file.functions.set(symbol, wrapped)
    if (!returnsItsFunction(inner, context)) markInline(symbol, context)
  }

  const isApart = wrapped && !context.file.facts.symbols[symbol].inline
  const inside = derive(context, {
    parent: symbol,
    callable: wrapped ? symbol : undefined,
    timing: isApart ? undefined : context.timing,
  })
  const value = node ? read(node, inside) : undefined
  return { symbol, value, wraps: wrapped ? true : undefined }
}

function castType(node: ast.Node, context: Context): RawTerm | undefined {
  const isCast = node.type === 'TSAsExpression' || node.type === 'TSSatisfiesExpression'
  return isCast ? readType(node.typeAnnotation, context) : undefined
}

function holdsMethods(node: ast.Node | null): boolean {
  return (
    node?.type === 'ObjectExpression' &&
    node.properties.some((property) => property.type === 'Property' && isFunction(property.value))
  )
}
