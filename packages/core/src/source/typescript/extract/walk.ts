/** One pass over the tree. Visiting an expression records its calls and returns its value. */
import { visitorKeys } from 'oxc-parser'
import type * as ast from 'oxc-parser'
import { visitAssignment, visitLoop } from './assignments.ts'
import { visitCall, visitDecorator, visitMember, visitTag } from './calls.ts'
import { visitClass } from './classes.ts'
import { callerOf, type Context, derive, inBlock, type Walker } from './context.ts'
import { visitDeclaration } from './declarations.ts'
import { visitFunctionExpression } from './functions.ts'
import { visitDynamicImport } from './imports.ts'
import { visitContent, visitElement } from './jsx.ts'
import { visitArray, visitConstant, visitObject } from './objects.ts'
import { bindPattern } from './patterns.ts'
import { NOTHING, oneOf, PRIMITIVE, raw, type RawTerm, UNKNOWN } from './raw-terms.ts'
import { addRead, skipRead } from './reads.ts'
import { visitTestStatement } from './test-calls.ts'
import { readType } from './types.ts'
import { visit, visitAll } from './visit.ts'

type Identifier = Extract<ast.Node, { type: 'Identifier' }>

export const WALKER: Walker = { visitNode, visitDeclaration, visitClass, readType }

function visitNode(node: ast.Node, context: Context, expected?: RawTerm): RawTerm {
  switch (node.type) {
    case 'Identifier':
      return node.name === 'undefined' ? NOTHING : visitName(node, context)
    case 'Literal':
      return node.raw === 'null' ? NOTHING : PRIMITIVE
    case 'MemberExpression':
      return visitName(node, context)
    case 'CallExpression':
    case 'NewExpression':
      return visitCall(node, context, expected)
    case 'ThisExpression':
      return context.receiver?.value ?? UNKNOWN
    case 'Super':
      return context.receiver?.base ?? UNKNOWN
    case 'ArrowFunctionExpression':
    case 'FunctionExpression':
      return visitFunctionExpression(node, context, expected)
    case 'ObjectExpression':
      return visitObject(node, context, expected)
    case 'ArrayExpression':
      return visitArray(node, context, expected)
    case 'ClassExpression':
      return visitClass(node, context)
    case 'AssignmentExpression':
      return visitAssignment(node, context)
    case 'BinaryExpression':
      return visitBinary(node as ast.BinaryExpression, context)
    case 'LogicalExpression': {
      const left = visit(node.left, context, expected)
      const right = visit(node.right, context, expected)
      return node.operator === '&&' ? right : oneOf('branches', [left, right])
    }
    case 'ConditionalExpression':
      visit(node.test, context)
      return oneOf('branches', [
        visit(node.consequent, context, expected),
        visit(node.alternate, context, expected),
      ])
    case 'SequenceExpression':
      return node.expressions.map((expression) => visit(expression, context)).at(-1)!
    case 'AwaitExpression':
      return raw({ is: 'await', of: visit(node.argument, context) })
    case 'UnaryExpression':
      // `typeof` only tests whether a feature is there.
      if (node.operator === 'typeof') skipRead(node.argument, context)
      visit(node.argument, context)
      return node.operator === 'void' ? NOTHING : PRIMITIVE
    case 'TemplateLiteral':
      visitAll(node.expressions, context)
      return PRIMITIVE
    case 'ChainExpression':
    case 'TSNonNullExpression':
    case 'TSInstantiationExpression':
      return visit(node.expression, context, expected)
    case 'TSSatisfiesExpression':
      return visit(node.expression, context, readType(node.typeAnnotation, context))
    case 'TSAsExpression':
    case 'TSTypeAssertion':
      return visitCast(node, context, expected)
    case 'ImportExpression':
      return visitDynamicImport(node, context)
    case 'TaggedTemplateExpression':
      return visitTag(node, context)
    case 'MetaProperty':
      return node.meta.name === 'import' ? raw({ is: 'external', name: 'import.meta' }) : UNKNOWN
    default:
      visitStatement(node, context)
      return UNKNOWN
  }
}

/** A name, or a chain of members. Only a whole chain is a read. */
function visitName(node: ast.MemberExpression | Identifier, context: Context): RawTerm {
  const { unread } = context.file
  const value =
    node.type === 'Identifier' ? context.scope.refer(node.name) : visitMember(node, context)
  if (node !== unread) addRead(node, value, context)
  return value
}

function visitStatement(node: ast.Node, context: Context): void {
  switch (node.type) {
    case 'ExpressionStatement':
      visit(node.expression, visitTestStatement(node, context))
      break
    case 'BlockStatement':
      visitAll(node.body, inBlock(context))
      break
    case 'ReturnStatement':
      if (node.argument) {
        const value = visit(node.argument, context, context.returns?.expected)
        context.returns?.values.push(value)
      }
      break
    case 'ForStatement':
      visitChildren(node, inBlock(context))
      break
    case 'SwitchStatement':
      visit(node.discriminant, context)
      visitAll(node.cases, inBlock(context))
      break
    case 'ForInStatement':
    case 'ForOfStatement':
      visitLoop(node, inBlock(context))
      break
    case 'CatchClause':
      visitCatch(node, inBlock(context))
      break
    case 'WithStatement':
      visitWith(node, context)
      break
    case 'LabeledStatement':
      visit(node.body, context)
      break
    case 'BreakStatement':
    case 'ContinueStatement':
      break
    case 'JSXElement':
    case 'JSXFragment':
      context.file.drawing.add(callerOf(context))
      if (node.type === 'JSXElement') visitElement(node.openingElement, context)
      visitContent(node.children, context)
      break
    case 'Decorator':
      visitDecorator(node, context)
      break
    default:
      if (!visitDeclaration(node, context)) visitChildren(node, context)
  }
}

function visitChildren(node: ast.Node, context: Context): void {
  const children = node as unknown as Record<string, ast.Node | ast.Node[] | null | undefined>

  for (const key of visitorKeys[node.type]) {
    const child = children[key]
    if (Array.isArray(child)) visitAll(child, context)
    else if (child) visit(child, context)
  }
}

function visitBinary(node: ast.BinaryExpression, context: Context): RawTerm {
  const { left, operator } = node
  visit(left, context)
  const right = visit(node.right, context)

  if (operator === 'instanceof' && left.type === 'Identifier') {
    context.file.afterWalk.push(() => {
      const binding = context.scope.find(left.name, 'value')
      if (binding) (binding.tests ??= []).push(raw({ is: 'instance', of: right }))
    })
  }

  return PRIMITIVE
}

function visitCast(
  node: ast.TSAsExpression | ast.TSTypeAssertion,
  context: Context,
  expected?: RawTerm,
): RawTerm {
  const written = node.typeAnnotation
  const name = written.type === 'TSTypeReference' ? written.typeName : undefined
  if (name?.type === 'Identifier' && name.name === 'const') {
    return visitConstant(node.expression, context, expected)
  }

  const type = readType(written, context)
  return raw({ is: 'holder', type, value: visit(node.expression, context, type) })
}

function visitCatch(node: ast.CatchClause, context: Context): void {
  if (node.param) {
    bindPattern(node.param, UNKNOWN, context, { scope: context.scope, received: true })
  }
  visit(node.body, context)
}

function visitWith(node: ast.WithStatement, context: Context): void {
  visit(node.object, context)
  const { scope } = inBlock(context)
  scope.dynamic = true
  visit(node.body, derive(context, { scope }))
}
