import type { SymbolIndex } from '../../facts.ts'
import {
  childByField,
  childByType,
  namedChildren,
  type SyntaxNode,
} from '../../tree-sitter/index.ts'
import { UNKNOWN_TERM } from '../detail.ts'
import { readCall } from './calls.ts'
import type { FileReader } from './file-reader.ts'
import { receiverAt } from './names.ts'
import { bindParameters, defaultValues } from './parameters.ts'
import { addRead } from './reads.ts'
import { enclosingFunction, type Scope } from './scope.ts'
import { argumentsOf, firstOperand, operandOf } from './syntax.ts'
import { bindTarget } from './targets.ts'
import { valueTerm } from './values.ts'

/** The nodes that are still to be read. Expressions can nest too deep for recursion. */
class Pending {
  readonly nodes: SyntaxNode[] = []
  readonly scopes: Scope[] = []

  add(node: SyntaxNode, scope: Scope): void {
    if (isInert(node)) return
    this.nodes.push(node)
    this.scopes.push(scope)
  }

  addAll(nodes: readonly SyntaxNode[], scope: Scope): void {
    for (let index = nodes.length - 1; index >= 0; index--) this.add(nodes[index], scope)
  }
}

/** A token that reads nothing. The `name` of a keyword argument is no variable. */
function isInert({ children, type, field }: SyntaxNode): boolean {
  return children.length === 0 && (type !== 'identifier' || field === 'name')
}

/** Records the calls, reads and bindings in an expression. */
export function readExpression(reader: FileReader, node: SyntaxNode, scope: Scope): void {
  if (isInert(node)) return
  const pending = new Pending()
  pending.add(node, scope)
  drain(reader, pending)
}

/** As `readExpression`, where names stand for types or for a decorator that is called. */
export function readWithoutReads(reader: FileReader, node: SyntaxNode, scope: Scope): void {
  reader.skipsReads = true
  readExpression(reader, node, scope)
  reader.skipsReads = false
}

/** Reads a lambda that has a symbol, which its calls are made from. */
export function readNamedLambda(
  reader: FileReader,
  lambda: SyntaxNode,
  scope: Scope,
  symbol: SymbolIndex,
): void {
  const pending = new Pending()
  enterLambda(reader, lambda, scope, pending, symbol)
  drain(reader, pending)
}

function drain(reader: FileReader, pending: Pending): void {
  for (let node = pending.nodes.pop(); node; node = pending.nodes.pop()) {
    visit(reader, node, pending.scopes.pop()!, pending)
  }
}

function visit(reader: FileReader, node: SyntaxNode, scope: Scope, pending: Pending): void {
  const { children } = node
  switch (node.type) {
    case 'call': {
      readCall(reader, node, scope)
      const callee = operandOf(node)
      if (callee.type === 'identifier') {
        const isTypeTest = /^is(?:instance|subclass)$/.test(reader.text(callee))
        if (!isTypeTest) return pending.add(children[1], scope)
        const [subject, ...types] = argumentsOf(node)
        pending.addAll(
          types.filter((type) => !isImportedType(reader, type)),
          scope,
        )
        return subject && pending.add(subject, scope)
      }
      pending.add(children[1], scope)
      if (callee.type !== 'attribute') return pending.add(callee, scope)
      return visitAttributes(reader, callee, scope, pending, true)
    }
    case 'identifier':
      return addRead(reader, node, node, scope)
    case 'attribute':
      return visitAttributes(reader, node, scope, pending, false)
    case 'lambda':
      return enterLambda(reader, node, scope, pending)
    case 'list_comprehension':
    case 'set_comprehension':
    case 'dictionary_comprehension':
    case 'generator_expression':
      return enterComprehension(reader, node, scope, pending)
    case 'named_expression':
      reader.bind(children[0], valueTerm(reader, node, scope), enclosingFunction(scope))
      return pending.add(children[2], scope)
    case 'as_pattern':
      pending.addAll(bindTarget(reader, children[2], UNKNOWN_TERM, scope), scope)
      return pending.add(children[0], scope)
    case 'yield':
      scope.yields = true
      return pending.addAll(children, scope)
    default:
      return pending.addAll(children, scope)
  }
}

/** An imported `a` or `a.b`, or a tuple of those. */
function isImportedType(reader: FileReader, node: SyntaxNode): boolean {
  const names = node.type === 'tuple' ? namedChildren(node) : [node]
  return names.every((name) => reader.importedNames.has(reader.text(firstOperand(name))))
}

function visitAttributes(
  reader: FileReader,
  chain: SyntaxNode,
  scope: Scope,
  pending: Pending,
  isCalled: boolean,
): void {
  let inner = chain
  while (inner.children[0].type === 'attribute') inner = inner.children[0]
  const first = operandOf(inner)
  if (first.type !== 'identifier') return pending.add(inner.children[0], scope)

  if (!isCalled) addRead(reader, chain, first, scope)
  // Calling `self.method` is not reading a field.
  const isMethod = isCalled && inner === chain
  if (!isMethod && receiverAt(reader, first, scope)) addFieldRead(reader, inner.children[2], scope)
}

function addFieldRead(reader: FileReader, name: SyntaxNode, scope: Scope): void {
  const { line, column, endColumn } = reader.lines.span(name.start, name.end)
  reader.facts.fieldReads.push({
    name: reader.text(name),
    from: scope.caller,
    line,
    column,
    endColumn,
  })
}

function enterLambda(
  reader: FileReader,
  lambda: SyntaxNode,
  outer: Scope,
  pending: Pending,
  symbol?: SymbolIndex,
): void {
  const scope = reader.openScope('function', outer, symbol)
  const parameters = childByField(lambda, 'parameters')
  pending.add(childByField(lambda, 'body')!, scope)
  if (!parameters) return

  const receiver = symbol !== undefined && outer.kind === 'class' ? 'instance' : undefined
  bindParameters(reader, parameters, scope, receiver)
  pending.addAll(defaultValues(parameters), outer)
}

function enterComprehension(
  reader: FileReader,
  node: SyntaxNode,
  outer: Scope,
  pending: Pending,
): void {
  const scope = reader.openScope('comprehension', outer)
  const firstLoop = childByType(node, 'for_in_clause')

  for (const clause of node.children.toReversed()) {
    if (clause.type !== 'for_in_clause') {
      pending.add(clause, scope)
      continue
    }

    // Only the first iterable is worked out before the comprehension's own scope exists.
    const iterables = clause.children.filter((child) => child.field === 'right')
    pending.addAll(iterables, clause === firstLoop ? outer : scope)
    pending.addAll(bindTarget(reader, childByField(clause, 'left')!, UNKNOWN_TERM, scope), scope)
  }
}
