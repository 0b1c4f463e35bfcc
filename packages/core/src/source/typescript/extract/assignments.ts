import type * as ast from 'oxc-parser'
import { visitMember } from './calls.ts'
import { assignCommonJs, isExportTarget } from './commonjs.ts'
import type { Context, Declared, Receiver } from './context.ts'
import { documentedType } from './jsdoc.ts'
import { addMember, assignMember, findMember } from './members.ts'
import { type NamedValue, visitNamedValue } from './named-values.ts'
import { isMemberOf, memberName, unwrap } from './nodes.ts'
import { bindPattern, destructure } from './patterns.ts'
import { emptyShape, localValue, PRIMITIVE, raw, UNKNOWN } from './raw-terms.ts'
import type { RawShape, RawTerm } from './raw-terms.ts'
import { addRead } from './reads.ts'
import { nameOf } from './symbols.ts'
import { scopeFor } from './variables.ts'
import { visit } from './visit.ts'

const STORING_OPERATORS = new Set(['=', '||=', '&&=', '??='])

export function visitAssignment(node: ast.AssignmentExpression, context: Context): RawTerm {
  const target = unwrap(node.left)

  if (!STORING_OPERATORS.has(node.operator)) {
    visit(target, context)
    visit(node.right, context)
    return PRIMITIVE
  }

  if (target.type === 'MemberExpression') return visitMemberAssignment(node, target, context)

  const value = visit(node.right, context)
  destructure(target, value, context, (part, given) => assign(part, given, context))
  return value
}

export function visitLoop(node: ast.ForInStatement | ast.ForOfStatement, context: Context): void {
  const { left } = node
  const source = visit(node.right, context)
  const value = node.type === 'ForOfStatement' ? raw({ is: 'element', of: source }) : PRIMITIVE

  if (left.type === 'VariableDeclaration') {
    const scope = scopeFor(left, context)
    bindPattern(left.declarations[0].id, value, context, { scope, received: true })
  } else {
    destructure(left, value, context, (part, given) => assign(part, given, context))
  }

  visit(node.body, context)
}

function assign(target: ast.Node, value: RawTerm, context: Context): void {
  if (target.type === 'MemberExpression') {
    addRead(target, visitMember(target, context, false), context)
    storeMember(target, { value }, context)
  } else if (target.type === 'Identifier') {
    addRead(target, context.scope.refer(target.name), context)
    context.file.afterWalk.push(() => {
      const binding = context.scope.find(target.name, 'value')
      binding?.values.push(value)
      if (binding) binding.reassigned = true
    })
  }
}

function visitMemberAssignment(
  node: ast.AssignmentExpression,
  target: ast.MemberExpression,
  context: Context,
): RawTerm {
  addRead(target, visitMember(target, context, node.operator !== '='), context)
  const name = memberName(target)
  if (name === undefined || rebindsItself(name, node.right)) return visit(node.right, context)

  const exported = isExportTarget(target, context)
  const declared: Declared = {
    name: exported && isMemberOf(target, 'module', 'exports') ? ownName(node.right) : name,
    id: target.property,
    start: node.start,
    end: node.end,
    owner: exported ? undefined : ownerOf(target.object, context),
    exported: !name.startsWith('#'),
    isMember: !exported,
  }

  const receiver = prototypeReceiver(target, context)
  const type = documentedType(node.start, context)
  const named = { type, ...visitNamedValue(node.right, context, declared, { receiver }) }

  if (exported) assignCommonJs(target, name, named, context)
  else storeMember(target, named, context)
  return named.value ?? UNKNOWN
}

function ownName(node: ast.Node): string {
  const isNamed = node.type === 'FunctionExpression' || node.type === 'ClassExpression'
  return (isNamed && node.id?.name) || 'default'
}

/** `this.save = this.save.bind(this)` changes nothing about what a call runs. */
function rebindsItself(name: string, value: ast.Node): boolean {
  if (value.type !== 'CallExpression' || value.callee.type !== 'MemberExpression') return false
  const { object } = value.callee
  return (
    memberName(value.callee) === 'bind' &&
    object.type === 'MemberExpression' &&
    object.object.type === 'ThisExpression' &&
    memberName(object) === name
  )
}

/** `Queue` in `Queue.prototype`. */
function prototypeOwner(node: ast.Node): string | undefined {
  const isPrototype = node.type === 'MemberExpression' && memberName(node) === 'prototype'
  return isPrototype && node.object.type === 'Identifier' ? node.object.name : undefined
}

function ownerOf(object: ast.Node, context: Context): string | undefined {
  if (object.type === 'ThisExpression') return nameOf(context, context.receiver?.shape?.symbol)
  return object.type === 'Identifier' ? object.name : prototypeOwner(object)
}

function prototypeReceiver(target: ast.MemberExpression, context: Context): Receiver | undefined {
  const owner = prototypeOwner(target.object)
  if (owner === undefined) return undefined
  return { value: raw({ is: 'instance', of: context.scope.refer(owner) }) }
}

function storeMember(target: ast.MemberExpression, given: NamedValue, context: Context): void {
  const name = memberName(target)
  if (name === undefined) return

  context.file.afterWalk.push(() => {
    const shape = shapeBehind(unwrap(target.object), context)
    if (shape) assignMember(shape, name, given)
  })
}

/** The members of the object that an expression names, if this file defines that object. */
function shapeBehind(object: ast.Node, context: Context): RawShape | undefined {
  if (object.type === 'ThisExpression') return context.receiver?.shape

  const owner = prototypeOwner(object)
  const name = object.type === 'Identifier' ? object.name : owner
  if (name === undefined) return undefined

  const value = localValue(context.scope.refer(name))
  if (value.is === 'class') return (owner ? value.instance : value.statics) as RawShape
  if (value.is === 'shape') return owner ? undefined : value
  if (value.is !== 'function') return undefined

  const statics = (value.statics ??= emptyShape('object')) as RawShape
  return owner ? prototypeIn(statics) : statics
}

function prototypeIn(statics: RawShape): RawShape | undefined {
  if (!findMember(statics, 'prototype')) {
    addMember(statics, { name: 'prototype', value: emptyShape('object') })
  }

  const prototype = localValue(findMember(statics, 'prototype')!)
  return prototype.is === 'shape' ? prototype : undefined
}
