import type * as ast from 'oxc-parser'
import { visitClass } from './classes.ts'
import { type Context, type Declared, derive } from './context.ts'
import { exportName, visitModuleBody } from './exports.ts'
import { visitFunctionDeclaration } from './functions.ts'
import { visitImport, visitImportEquals } from './imports.ts'
import { startOf } from './nodes.ts'
import type { RawNamespace } from './raw-terms.ts'
import { Scope } from './scope.ts'
import { addSymbol, bindSymbol, declaredBy, defaultName } from './symbols.ts'
import { visitAlias, visitEnum, visitInterface } from './type-declarations.ts'
import { visitVariables } from './variables.ts'

/**
 * Returns the names that a declaration adds to its scope, and nothing for any other node.
 * `statement` is the `export` around it, if there is one.
 */
export function visitDeclaration(
  node: ast.Node,
  context: Context,
  statement: ast.Node = node,
): string[] | undefined {
  switch (node.type) {
    case 'VariableDeclaration':
      return visitVariables(node, context, statement.start)
    case 'FunctionDeclaration':
    case 'TSDeclareFunction':
      return declare(node, context, statement, visitFunctionDeclaration)
    case 'ClassDeclaration':
      return declare(node, context, statement, visitClassDeclaration)
    case 'TSInterfaceDeclaration':
      return declare(node, context, statement, visitInterface)
    case 'TSTypeAliasDeclaration':
      return declare(node, context, statement, visitAlias)
    case 'TSEnumDeclaration':
      return declare(node, context, statement, visitEnum)
    case 'TSModuleDeclaration':
      return visitNamespace(node, context, statement)
    case 'ImportDeclaration':
      visitImport(node, context)
      return []
    case 'TSImportEqualsDeclaration':
      visitImportEquals(node, context)
      return [node.id.name]
    default:
      return undefined
  }
}

function declare<N extends ast.Node & { id: ast.BindingIdentifier | null }>(
  node: N,
  context: Context,
  statement: ast.Node,
  read: (node: N, context: Context, declared: Declared) => void,
): string[] {
  const id = node.id ?? defaultName(statement, context)
  read(node, context, declaredBy(context, id, startOf(node, statement), node.end))
  return [id.name]
}

function visitClassDeclaration(node: ast.Class, context: Context, declared: Declared): void {
  const value = visitClass(node, context, declared)
  context.scope.declareValue(declared.name, value)
  bindSymbol(context.scope.declareType(declared.name, value.instance), value.symbol)
}

function visitNamespace(
  node: ast.TSModuleDeclaration | ast.TSGlobalDeclaration,
  outer: Context,
  statement: ast.Node,
): string[] {
  const ids = node.global ? [] : namesIn(node.id)
  let context = outer
  let namespace: RawNamespace = { is: 'namespace', values: [], types: [] }

  for (const id of ids) {
    const start = context === outer ? statement.start : id.start
    const symbol = addSymbol(context, declaredBy(context, id, start, node.end), 'namespace')
    if (context !== outer) exportName(namespace, id.name, id.name, context)
    namespace = { is: 'namespace', symbol, values: [], types: [] }

    const binding = context.scope.declare(id.name)
    ;(binding.namespaces ??= []).push(namespace)
    bindSymbol(binding, symbol)

    const scope = new Scope(context.scope, 'function')
    scope.blockExports = binding.blockExports ??= new Map()
    context = derive(context, { scope, parent: symbol })
  }

  // `declare global` and `declare module 'name'` describe code that is elsewhere.
  if (ids.length === 0) context = derive(outer, { scope: new Scope(outer.scope, 'function') })

  if (node.body) visitModuleBody(node.body.body, namespace, context, node.declare)
  return ids.slice(0, 1).map(({ name }) => name)
}

function namesIn(node: ast.Node): ast.IdentifierName[] {
  if (node.type === 'TSQualifiedName') return [...namesIn(node.left), node.right]
  return node.type === 'Identifier' ? [node as ast.IdentifierName] : []
}
