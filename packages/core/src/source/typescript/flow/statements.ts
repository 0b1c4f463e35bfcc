import { visitorKeys } from 'oxc-parser'
import type * as ast from 'oxc-parser'
import { DATA, NOTHING, OPAQUE, type Register } from '../../flow.ts'
import { readClass } from './classes.ts'
import { isPrimitive, readFunction, typed } from './functions.ts'
import * as modules from './modules.ts'
import { bindPattern, exportWhole } from './patterns.ts'
import type { Reader } from './reader.ts'

/** Any `catch` may get what any `throw` gives. This name, which no code can write, holds it. */
const THROWN = '(thrown)'

/** Imports and functions go first, since they are there before any statement runs. */
export function readStatements(body: readonly ast.Node[], reader: Reader): void {
  for (const node of body) if (isHoisted(node)) reader.value(node)
  for (const node of body) if (!isHoisted(node)) reader.value(node)
}

function isHoisted(node: ast.Node): boolean {
  const { type } = (node.type === 'ExportNamedDeclaration' && node.declaration) || node
  return type === 'FunctionDeclaration' || type === 'ImportDeclaration'
}

export function readStatement(node: ast.Node, reader: Reader): void {
  switch (node.type) {
    case 'ExpressionStatement':
      return void reader.value(node.expression)
    case 'BlockStatement':
    case 'StaticBlock':
    case 'TSModuleBlock':
      return reader.inBlock(() => readStatements(node.body, reader))
    case 'ReturnStatement': {
      const value = reader.value(node.argument)
      if (value !== NOTHING) reader.emit({ op: 'return', value })
      return
    }
    case 'ForStatement':
    case 'SwitchStatement':
      return reader.inBlock(() => readChildren(node, reader))
    case 'ForInStatement':
    case 'ForOfStatement':
      return reader.inBlock(() => readLoop(node, reader))
    case 'ThrowStatement': {
      const value = reader.value(node.argument)
      return reader.set(
        reader.emit({ op: 'external', name: THROWN }),
        reader.text('value'),
        value,
        node,
      )
    }
    case 'CatchClause':
      return reader.inBlock(() => {
        if (node.param) {
          const thrown = reader.emit({ op: 'external', name: THROWN })
          const value = reader.either([
            OPAQUE,
            reader.get(thrown, reader.text('value'), node.param),
          ])
          bindPattern(node.param, value, reader, (name, part) => reader.declare(name, part))
        }
        reader.value(node.body)
      })
    case 'LabeledStatement':
      return void reader.value(node.body)
    case 'ImportDeclaration':
      return modules.readImport(node, reader)
    case 'ExportAllDeclaration':
      return modules.readExportAll(node, reader)
    case 'ExportNamedDeclaration':
      if (!node.declaration) return modules.readExportList(node, reader)
      for (const name of readDeclaration(node.declaration, reader) ?? []) {
        reader.set(reader.exports, reader.text(name), reader.read(name), node)
      }
      return
    case 'ExportDefaultDeclaration': {
      const { declaration } = node
      const isNamed = declaration.type.endsWith('Declaration') && 'id' in declaration
      const [name] = (isNamed && declaration.id && readDeclaration(declaration, reader)) || []
      const value = name ? reader.read(name) : readDefault(declaration, reader)
      return reader.set(reader.exports, reader.text('default'), value, node)
    }
    case 'TSExportAssignment':
      return exportWhole(reader.value(node.expression), node, reader)
    case 'BreakStatement':
    case 'ContinueStatement':
      return
    default:
      if (!readDeclaration(node, reader) && !node.type.startsWith('TS')) readChildren(node, reader)
  }
}

function readDefault(node: ast.Node, reader: Reader): Register {
  if (node.type === 'FunctionDeclaration') return readFunction(node, reader)
  return node.type === 'ClassDeclaration' ? readClass(node, reader) : reader.value(node)
}

/** Returns the names that it declares, or nothing if the node is no declaration. */
function readDeclaration(node: ast.Node, reader: Reader): string[] | undefined {
  switch (node.type) {
    case 'VariableDeclaration':
      return node.declare ? [] : readVariables(node, reader)
    case 'FunctionDeclaration':
      return declareAs(node.id, readFunction(node, reader), reader)
    case 'ClassDeclaration':
      return node.declare ? [] : declareAs(node.id, readClass(node, reader), reader)
    case 'TSEnumDeclaration':
      modules.readEnum(node, reader)
      return [node.id.name]
    case 'TSImportEqualsDeclaration':
      modules.readImportEquals(node, reader)
      return [node.id.name]
    case 'TSModuleDeclaration':
      if (node.kind === 'global') return []
      modules.readNamespace(node, reader)
      return node.id.type === 'Identifier' && !node.declare ? [node.id.name] : []
    default:
      return undefined
  }
}

/** The parser lets a missing name pass. */
function declareAs(id: ast.BindingIdentifier | null, value: Register, reader: Reader): string[] {
  if (id) reader.declare(id.name, value)
  return id ? [id.name] : []
}

/** `given` is the value of a loop's variable. */
function readVariables(node: ast.VariableDeclaration, reader: Reader, given?: Register): string[] {
  const { kind } = node
  const scope = kind === 'var' ? reader.scope.hoisting : reader.scope
  const names: string[] = []

  for (const { id, init } of node.declarations) {
    const type = id.typeAnnotation?.typeAnnotation
    let value = given ?? reader.value(init)
    const isNumber =
      isPrimitive(type) || (init?.type === 'Literal' && typeof init.value === 'number')
    if (value >= 0) value = typed(value, type, reader)
    if (kind.endsWith('using')) {
      reader.implicit(value, '@@dispose', id)
      if (kind === 'await using') reader.implicit(value, '@@asyncDispose', id)
    }

    bindPattern(id, value, reader, (name, part) => {
      names.push(name)
      if (kind !== 'let' && kind !== 'var') reader.bind(name, part)
      else if (isNumber && kind === 'let') reader.bind(name, DATA)
      else reader.declare(name, part, scope)
    })
  }
  return names
}

function readLoop(node: ast.ForInStatement | ast.ForOfStatement, reader: Reader): void {
  const { left, right } = node
  const object = reader.value(right)
  const isOf = node.type === 'ForOfStatement'
  const value = isOf ? reader.emit({ op: 'each', object, at: right.start, end: right.end }) : DATA

  if (left.type === 'VariableDeclaration') readVariables(left, reader, value)
  else bindPattern(left, value, reader, (name, part) => reader.write(name, part))
  reader.value(node.body)
}

function readChildren(node: ast.Node, reader: Reader): void {
  const children = node as unknown as Record<string, ast.Node | ast.Node[] | null | undefined>
  for (const key of visitorKeys[node.type]) {
    const child = children[key]
    if (Array.isArray(child)) readStatements(child, reader)
    else reader.value(child)
  }
}
