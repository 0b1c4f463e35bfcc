import type * as ast from 'oxc-parser'
import type { CallableKind, SymbolIndex, Timing } from '../../facts.ts'
import { type Context, type Declared, derive, type Receiver, type Returns } from './context.ts'
import { markFactory } from './factories.ts'
import { addDocumentedTypes, docTypesAt } from './jsdoc.ts'
import { withEvent } from './libraries/sveltekit.ts'
import { type FunctionNode, isIdentifier } from './nodes.ts'
import { bindPattern } from './patterns.ts'
import { oneOf, raw, UNKNOWN } from './raw-terms.ts'
import type { RawFunction, RawSignature, RawTerm } from './raw-terms.ts'
import { Scope } from './scope.ts'
import { parameterTarget, readSignature } from './signatures.ts'
import { addSymbol, bindSymbol, extendSymbol, markPassed, markInline } from './symbols.ts'
import { timingWithin } from './timing.ts'
import { readType } from './types.ts'
import { visit, visitAll } from './visit.ts'

export interface FunctionOptions {
  symbol?: SymbolIndex
  /** What `this` means inside, unless it is an arrow. */
  receiver?: Receiver
  expected?: RawTerm
  /** Where the declaration that holds it starts, which is where its doc comment ends. */
  start?: number
}

export function visitFunctionExpression(
  node: FunctionNode,
  context: Context,
  expected?: RawTerm,
): RawTerm {
  const { id, start, end } = node
  const isWrapped = context.file.functions.get(context.parent) === node
  const annotated = context.file.comments.annotatedName(start)
  const name = isWrapped ? annotated : (id?.name ?? annotated)
  if (name === undefined) return visitFunction(node, context, { expected })

  const declared = { name, id: id ?? { start, end: start + 1 }, start, end }
  const symbol = addSymbol(context, declared, 'function')
  const runs = context.file.runs.get(node)
  if (runs === 'now' && !context.timing) markInline(symbol, context)
  else if (runs && runs !== 'later') markPassed(symbol, context)
  return visitFunction(node, context, { symbol, expected })
}

/** Overloads that wait for their implementation. */
const overloaded = new WeakSet<RawTerm>()

/** Adds a signature or the implementation to `earlier` if that is still a list of overloads. */
export function visitOverloadable(
  node: ast.Function,
  context: Context,
  declared: Declared,
  kind: CallableKind,
  { earlier, receiver }: { earlier?: RawTerm; receiver?: Receiver },
): RawFunction {
  if (!earlier || !overloaded.has(earlier)) {
    const symbol = addSymbol(context, declared, kind)
    const first = visitFunction(node, context, { symbol, receiver, start: declared.start })
    if (!node.body) overloaded.add(first)
    return first
  }

  const whole = earlier as RawFunction
  extendSymbol(context.file, whole.symbol!, declared, node.body !== null)
  const { signatures } = visitFunction(node, context, { symbol: whole.symbol, receiver })

  // Callers never see the implementation's own signature.
  if (node.body) overloaded.delete(whole)
  else whole.signatures.push(...signatures)
  return whole
}

export function visitFunctionDeclaration(
  node: ast.Function,
  context: Context,
  declared: Declared,
): void {
  const binding = context.scope.declare(declared.name)
  const earlier = binding.values.at(-1)
  const value = visitOverloadable(node, context, declared, 'function', { earlier })
  if (value === earlier) return

  context.scope.declareValue(declared.name, value)
  bindSymbol(binding, value.symbol)
}

export function visitFunction(
  node: FunctionNode,
  outer: Context,
  { symbol, receiver, expected, start }: FunctionOptions,
): RawFunction {
  const value: RawFunction = { is: 'function', symbol, signatures: [] }
  const scope = new Scope(ownNameScope(node, value, outer.scope), 'function')
  const head = derive(outer, {
    scope,
    parent: symbol,
    callable: symbol,
    receiver: node.type === 'ArrowFunctionExpression' ? outer.receiver : receiver,
    timing: symbol === undefined ? timingOf(node, outer) : undefined,
  })

  const signature = readSignature(node, head, symbol)
  addDocumentedTypes(signature, node, docTypesAt(start, head), head)
  value.signatures.push(signature)
  if (!node.body) return value

  const returns: Returns = { values: [], expected: expectedResult(node, signature, expected) }
  const context = derive(head, { returns, receiver: declaredReceiver(node, head) })
  bindParameters(node, signature, context, expected, (type) => withEvent(type, symbol, outer))
  const body = derive(context, { scope: new Scope(scope, 'function') })
  body.scope.parameters = scope

  if (node.body.type === 'BlockStatement') visitAll(node.body.body, body)
  else returns.values.push(visit(node.body, body, returns.expected))

  if (!signature.returns && !node.generator) {
    signature.result = oneOf('branches', returns.values)
    if (node.async) signature.async = true
  }

  if (symbol !== undefined) {
    outer.file.facts.symbols[symbol].hasBody = true
    outer.file.functions.set(symbol, node)
    markFactory(outer.file, symbol, returns.values)
  }
  return value
}

/** The body of a variable that stands for its function runs when that variable is called. */
function timingOf(node: FunctionNode, outer: Context): Timing | undefined {
  const { file, callable } = outer
  const isOwnBody = file.functions.get(callable) === node && !file.facts.symbols[callable].inline
  return isOwnBody ? undefined : timingWithin(outer, file.runs.get(node) ?? 'later')
}

/** A function expression's name is visible inside it alone. */
function ownNameScope(node: FunctionNode, value: RawTerm, parent: Scope): Scope {
  if (node.type !== 'FunctionExpression' || !node.id) return parent
  const scope = new Scope(parent)
  scope.declareValue(node.id.name, value)
  return scope
}

function expectedResult(
  node: FunctionNode,
  { returns }: RawSignature,
  expected?: RawTerm,
): RawTerm | undefined {
  const result = returns ?? (expected && raw({ is: 'call', callee: expected }))
  return result && node.async ? raw({ is: 'await', of: result }) : result
}

function declaredReceiver({ params: [first] }: FunctionNode, head: Context): Receiver | undefined {
  if (!first || !isIdentifier(first, 'this')) return head.receiver
  const { typeAnnotation } = first as ast.BindingIdentifier
  return { ...head.receiver, value: readType(typeAnnotation?.typeAnnotation, head) }
}

function bindParameters(
  node: FunctionNode,
  signature: RawSignature,
  context: Context,
  expected: RawTerm | undefined,
  completeFirst: (type: RawTerm | undefined) => RawTerm | undefined,
): void {
  const { scope } = context
  const received = !context.file.moduleCallbacks.has(node)
  let index = 0

  for (const parameter of node.params) {
    if (isIdentifier(parameter, 'this')) continue
    if (parameter.decorators) visitAll(parameter.decorators, context)

    const { pattern, annotation, fallback } = parameterTarget(parameter)
    const isStated =
      annotation !== undefined || (signature.parameters[index] ?? UNKNOWN) !== UNKNOWN
    let type: RawTerm | undefined

    if (parameter.type === 'RestElement') {
      type = annotation ? readType(annotation, context) : raw({ is: 'array', of: UNKNOWN })
    } else if (isStated) {
      type = signature.parameters[index]
    } else if (expected) {
      type = raw({ is: 'parameter', of: expected, index })
    }

    if (index === 0) type = completeFirst(type)

    if (fallback) visit(fallback, context, type)
    bindPattern(pattern, type ?? UNKNOWN, context, { scope, received })
    if (isStated && pattern.type === 'Identifier') scope.declare(pattern.name).declaredType = type
    index++
  }
}
