/** Records the places where a function is called or passed, and finds those of imports. */
import type * as ast from 'oxc-parser'
import type { CallSite } from '../../facts.ts'
import { isIntrinsic } from '../generated-code.ts'
import { ANY_MEMBER } from '../terms.ts'
import { callerOf, type Context, type Runs } from './context.ts'
import { computedName } from './members.ts'
import { isFunction, memberName, unwrap } from './nodes.ts'
import { member, oneOf, raw, type RawTerm, termOf, UNKNOWN } from './raw-terms.ts'
import { markHandedOn } from './reads.ts'
import { nameOf } from './symbols.ts'
import { timingWithin } from './timing.ts'
import { visit } from './visit.ts'

/** Visits an argument or a prop. A function passed by name counts as called. */
export function visitPassed(
  node: ast.Node,
  context: Context,
  expected?: RawTerm,
  runs: Runs = 'unknown',
  isCallback = false,
): RawTerm {
  const choices = [node]
  const values: RawTerm[] = []

  for (let next = choices.pop(); next; next = choices.pop()) {
    if (next.type === 'ConditionalExpression') {
      visit(next.test, context)
      choices.push(next.alternate, next.consequent)
    } else if (next.type === 'LogicalExpression' && next.operator === '&&') {
      visit(next.left, context)
      choices.push(next.right)
    } else if (next.type === 'LogicalExpression') {
      choices.push(next.right, next.left)
    } else {
      const written = unwrap(next)
      const isLiteral = written.type === 'ObjectExpression' || written.type === 'ArrayExpression'
      if (isLiteral) context.file.passedLiterals.add(written)
      if (isLiteral || isFunction(written)) context.file.runs.set(written, runs)

      const value = visit(next, context, expected)
      const site = isFunction(written)
        ? addAnnotatedArgument(written, value, context)
        : addCall(written, value, context, 'reference')
      delay(site, context, runs)
      if (site && isCallback && written.type === 'MemberExpression') site.isCallback = true
      markHandedOn(written, runs, context)
      values.push(value)
    }
  }
  return oneOf('branches', values)
}

/** Says when the function runs that a `reference` hands on. */
export function delay(site: CallSite | undefined, context: Context, runs: Runs): void {
  const timing = timingWithin(context, runs)
  if (site && timing) site.timing = timing
}

/** An inline function with an annotation is an operation, so passing it counts as a call. */
function addAnnotatedArgument(
  { start }: ast.Node,
  value: RawTerm,
  context: Context,
): CallSite | undefined {
  const term = termOf(value)
  const name = term.is === 'function' ? nameOf(context, term.symbol) : undefined
  if (name === undefined || !context.file.comments.annotates(start)) return undefined
  return addSite(name, { start, end: start + 1 }, value, context, 'reference')
}

export function addCall(
  written: ast.Node,
  callee: RawTerm,
  context: Context,
  kind: CallSite['kind'],
): CallSite | undefined {
  if (written.type === 'Identifier') {
    if (isIntrinsic(written.name)) return undefined
    return addSite(written.name, written, callee, context, kind)
  } else if (written.type === 'MemberExpression') {
    const name = memberName(written)
    const { type } = unwrap(written.object)
    const onSelf = type === 'ThisExpression' || type === 'Super'
    if (name !== undefined) return addSite(name, written.property, callee, context, kind, onSelf)
  } else if (written.type === 'Super') {
    return addSite('super', written, callee, context, kind, true)
  } else if (written.type === 'ThisExpression' && kind === 'construct') {
    return addSite('this', written, callee, context, kind)
  }
  return undefined
}

/** `handlers[name]()` has no name to resolve, but it is counted, and may be a package's. */
export function addComputedCall(
  node: ast.MemberExpression,
  element: RawTerm,
  context: Context,
  kind: CallSite['kind'],
): void {
  if (memberName(node) === undefined) {
    const term = termOf(element)
    const callee = term.is === 'element' ? member(term.of, ANY_MEMBER) : UNKNOWN
    addSite(computedName(node.property, context), node.property, callee, context, kind)
  }
}

export function addSite(
  name: string,
  { start, end }: ast.Span,
  callee: RawTerm,
  context: Context,
  kind: CallSite['kind'],
  onSelf = false,
): CallSite {
  const { line, column, endColumn } = context.file.lines.span(start, end)
  const site: CallSite = { name, line, column, endColumn, from: callerOf(context), kind }
  if (onSelf && context.receiver) site.onSelf = true
  if (context.timing) site.timing = context.timing
  context.file.calls.push({ site, callee })
  return site
}

/** The module that a specifier names, as a value. */
export function moduleAt(source: ast.Node, is: 'import' | 'require', context: Context): RawTerm {
  const site = context.file.importSites.get(source.start)
  return site === undefined ? UNKNOWN : raw({ is, site })
}
