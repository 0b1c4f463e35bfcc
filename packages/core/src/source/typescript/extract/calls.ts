import type * as ast from 'oxc-parser'
import type { CallSite } from '../../facts.ts'
import type { CallTerm } from '../terms.ts'
import { markCallbacks } from './callbacks.ts'
import { callerOf, type Context } from './context.ts'
import { visitRequire } from './imports.ts'
import { visitLibraryCall } from './libraries/index.ts'
import { isFunction, isIdentifier, isMemberOf, memberName, unwrap } from './nodes.ts'
import { member, raw, type RawTerm, UNKNOWN } from './raw-terms.ts'
import { skipRead } from './reads.ts'
import { visitRegistration } from './registrations.ts'
import { addCall, addComputedCall, delay, visitPassed } from './sites.ts'
import { isCallbackArgument, isHookName, runsOfArgument } from './timing.ts'
import { readTypeArguments } from './types.ts'
import { visit } from './visit.ts'

const FORWARDING_METHODS = new Set(['call', 'apply', 'bind'])
const LOOKUP_METHODS = new Set(['get', 'resolve', 'inject'])

export function visitMember(node: ast.MemberExpression, context: Context, isRead = true): RawTerm {
  const name = memberName(node)
  if (name !== undefined) skipRead(node.object, context)
  const object = visit(node.object, context)

  if (name === undefined) {
    visit(node.property, context)
    return raw({ is: 'element', of: object })
  }

  // These hold the project's own objects, unlike the members of other globals.
  if ((name === 'props' || name === 'locals') && isIdentifier(node.object, 'Astro')) {
    const type = name === 'props' && context.scope.find('Props', 'type')
    return type ? raw({ is: 'holder', type: context.scope.refer('Props', 'type') }) : UNKNOWN
  }

  const isOnThis = unwrap(node.object).type === 'ThisExpression'
  if (isRead && isOnThis) addFieldRead(context, name, node.property)

  // A private name belongs to the class around it, whatever the object's type.
  const isPrivate = node.property.type === 'PrivateIdentifier'
  return member(isPrivate && !isOnThis ? context.scope.refer(name) : object, name)
}

export function addFieldRead(context: Context, name: string, { start, end }: ast.Span): void {
  if (!context.receiver) return
  const { facts, lines } = context.file
  facts.fieldReads.push({ name, ...lines.span(start, end), from: callerOf(context) })
}

export function visitCall(
  node: ast.CallExpression | ast.NewExpression,
  context: Context,
  expected?: RawTerm,
): RawTerm {
  const isNew = node.type === 'NewExpression'
  const required = !isNew && isIdentifier(node.callee, 'require') && visitRequire(node, context)
  if (required) return required

  const callee = visitCallee(node.callee, context, isNew ? 'construct' : 'call', node.arguments)
  const [first] = node.arguments
  if (first && isMemberOf(node.callee, 'Object', 'freeze')) return visit(first, context, expected)

  const spreads = node.arguments.some(({ type }) => type === 'SpreadElement')
  const call: CallTerm<RawTerm> = {
    is: isNew ? 'new' : 'call',
    callee,
    count: spreads ? undefined : node.arguments.length,
    typeArguments: readTypeArguments(node.typeArguments, context),
  }

  const known = context.file.usesLibrary && visitLibraryCall(node, call, context, expected)
  if (known) return known
  if (visitRegistration(node, context)) return call
  if (isImportThen(node)) return visitImportThen(first, call, context)

  const values = node.arguments.map((argument, index) =>
    visitPassed(
      argument,
      context,
      spreads ? undefined : raw({ is: 'argument', of: call, index }),
      runsOfArgument(node, index, context),
      isCallbackArgument(node, index, context),
    ),
  )
  if (first && !spreads && isHook(node.callee)) call.selector = values[0]
  if (isLookup(node)) call.token = values[0]
  return call
}

function isLookup({ callee, arguments: [first] }: ast.CallExpression | ast.NewExpression): boolean {
  if (callee.type !== 'MemberExpression' || first?.type !== 'Identifier') return false
  return LOOKUP_METHODS.has(memberName(callee) ?? '') && /^\p{Lu}/u.test(first.name)
}

function isHook(callee: ast.Node): boolean {
  return callee.type === 'Identifier' && isHookName(callee.name)
}

function isImportThen(node: ast.CallExpression | ast.NewExpression): boolean {
  const { callee } = node
  if (callee.type !== 'MemberExpression' || callee.object.type !== 'ImportExpression') return false
  return memberName(callee) === 'then' && node.arguments.length === 1
}

/** The callback is given the module itself, and the call promises what the callback returns. */
function visitImportThen(callback: ast.Node, call: RawTerm, context: Context): RawTerm {
  context.file.moduleCallbacks.add(callback)
  const callee = visitPassed(
    callback,
    context,
    raw({ is: 'argument', of: call, index: 0 }),
    'later',
  )
  return raw({ is: 'promise', of: raw({ is: 'await', of: raw({ is: 'call', callee }) }) })
}

export function visitTag(node: ast.TaggedTemplateExpression, context: Context): RawTerm {
  const callee = visitCallee(node.tag, context, 'call')
  for (const expression of node.quasi.expressions) visitPassed(expression, context)
  return raw({ is: 'call', callee })
}

export function visitDecorator({ expression }: ast.Decorator, context: Context): void {
  visitCallee(expression, context, 'call')
}

/** Where it may read the clock. dayjs may have any name, and `dayjs(time).utc()` only converts. */
function markWithoutArguments(site: CallSite, written: ast.Node, { file, scope }: Context): void {
  const { name } = site
  if (written.type !== 'MemberExpression' || name === 'Date') {
    if (!isHookName(name)) site.withoutArguments = true
  } else if ((name === 'utc' || name === 'local') && written.object.type === 'Identifier') {
    const owner = written.object.name
    file.afterWalk.push(() => {
      if (scope.find(owner, 'value')?.isImport) site.withoutArguments = true
    })
  }
}

function visitCallee(
  node: ast.Node,
  context: Context,
  kind: CallSite['kind'],
  args?: readonly ast.Argument[],
): RawTerm {
  let written = unwrap(node)
  // Compilers write `(0, module.name)()` to call without a receiver.
  if (written.type === 'SequenceExpression') written = unwrap(written.expressions.at(-1)!)

  skipRead(written, context)
  if (isFunction(written)) context.file.runs.set(written, 'now')

  if (written.type === 'MemberExpression' && isFunction(unwrap(written.object))) {
    context.file.runs.set(unwrap(written.object), memberName(written) === 'bind' ? 'later' : 'now')
  }

  let callee: RawTerm
  if (node.type === 'Super') callee = context.receiver?.baseClass ?? UNKNOWN
  else if (node.type === 'MemberExpression') callee = visitMember(node, context, false)
  else callee = visit(node, context)

  const site = addCall(written, callee, context, kind)
  if (site && isHookName(site.name)) context.file.drawing.add(site.from)
  if (site && args?.length === 0) markWithoutArguments(site, written, context)
  if (site && args?.length) markCallbacks(site, written, args, context)
  if (written.type === 'MemberExpression') addComputedCall(written, callee, context, kind)

  if (written.type === 'MemberExpression' && FORWARDING_METHODS.has(memberName(written) ?? '')) {
    const { of } = callee as { of?: RawTerm }
    const reference = of && addCall(unwrap(written.object), of, context, 'reference')
    if (memberName(written) === 'bind') delay(reference, context, 'later')
  }
  return callee
}
