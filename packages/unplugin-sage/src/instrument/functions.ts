/** Finds the functions of a file, and how they nest. */
import type * as ast from 'oxc-parser'
import type { CallbackKind } from '../runtime/attribution.ts'
import { childrenOf, type FunctionNode, isClass, isFunction, ownNodes } from './ast.ts'
import type { Owner, UiKind } from './frameworks.ts'
import { isServerAction, isHoisted } from './hoisted.ts'

export interface OperationRole {
  readonly kind: 'operation'
  readonly id: string
  /** It is the inline function of a call, as in `memo(() => …)`. */
  readonly isWrapped: boolean
  readonly ui?: UiKind
  /** It is no function, but the instance script of a component's file. */
  readonly isScript?: boolean
}

/** What an annotation makes of a function. */
export type Role =
  | OperationRole
  /** It makes the instances of a class. `context` is that class's id, if it is a context. */
  | { readonly kind: 'factory'; readonly context?: string }

export interface FunctionInfo {
  readonly node: FunctionNode
  /**
   * The variable that holds its activation, or else the context in which it runs. It goes by depth
   * alone, since React's fast refresh drops a state when the text of its initialiser changes.
   */
  readonly name: string
  readonly depth: number
  readonly role: Role | undefined
  /** The nearest function whose body holds it. */
  readonly outer: FunctionInfo | undefined
  readonly isConstructor: boolean
  /** The nearest class around it. */
  readonly classBody: ast.ClassBody | undefined
  /** Present if it may be called later from anywhere, on behalf of the function that defined it. */
  readonly callback: CallbackKind | undefined
  readonly owner: Owner | undefined
  /** The `super()` calls of a derived class's constructor. */
  readonly superCalls: readonly ast.Node[]
  /** Whether `this` can be read on entry. */
  readonly hasThis: boolean
  /** The factory around it. The closures of one call of a factory share a receiver. */
  readonly factory: FunctionInfo | undefined
}

const SCHEDULERS = new Set([
  'then',
  'catch',
  'finally',
  'queueMicrotask',
  'setTimeout',
  'setInterval',
  'setImmediate',
  'nextTick',
  'requestAnimationFrame',
  'requestIdleCallback',
  'addEventListener',
])

interface Visit {
  readonly node: ast.Node
  readonly parent: ast.Node | undefined
  readonly outer: FunctionInfo | undefined
  readonly factory: FunctionInfo | undefined
  readonly classBody?: ast.ClassBody
  /** The nearest operation around the node. */
  readonly operation: OperationRole | undefined
  /** From this offset on, `this` can be read. */
  readonly thisFrom: number
}

/** Outer functions come before those that they hold. `roles` is by a function's start. */
export function findFunctions(
  file: string,
  program: ast.Program,
  roles: ReadonlyMap<number, Role>,
  owners: ReadonlyMap<ast.Node, Owner> = new Map(),
): FunctionInfo[] {
  const infos: FunctionInfo[] = []
  const top = { parent: undefined, outer: undefined, factory: undefined, operation: undefined }
  const waiting: Visit[] = [{ ...top, node: program, thisFrom: Infinity }]

  for (let visit = waiting.pop(); visit; visit = waiting.pop()) {
    const { node } = visit
    if (isHoisted(node, file)) continue

    if (isFunction(node) && isServerAction(node)) {
      visit = { ...visit, outer: undefined, factory: undefined }
    }

    let inside: Visit = { ...visit, parent: node }
    let body: Visit | undefined
    if (isFunction(node)) {
      const info = functionAt(visit, node, roles.get(node.start), owners.get(node))
      infos.push(info)
      body = visitOfBody(inside, info)
      inside = { ...inside, thisFrom: body.thisFrom }
    } else if (node.type === 'ClassBody') {
      inside = { ...inside, classBody: node, factory: undefined, thisFrom: 0 }
    }

    for (const child of childrenOf(node).reverse()) {
      const isBody = body && child === (node as FunctionNode).body
      waiting.push({ ...(isBody ? body! : inside), node: child })
    }
  }
  return infos
}

function functionAt(
  visit: Visit,
  node: FunctionNode,
  role: Role | undefined,
  owner: Owner | undefined,
): FunctionInfo {
  const { parent, outer, factory } = visit
  const isConstructor = parent?.type === 'MethodDefinition' && parent.kind === 'constructor'
  const superCalls = isConstructor ? superCallsIn(node) : []
  const isArrow = node.type === 'ArrowFunctionExpression'
  const depth = outer ? outer.depth + 1 : 0

  return {
    node,
    name: `__sage${depth}`,
    depth,
    role,
    outer,
    isConstructor,
    classBody: visit.classBody,
    owner,
    callback: owner ? 'reactive' : callbackKindAt(visit),
    superCalls,
    hasThis: isArrow ? node.start >= visit.thisFrom : superCalls.length === 0,
    factory,
  }
}

function callbackKindAt({ node, parent, outer, operation }: Visit): CallbackKind | undefined {
  if (!outer || parent?.type === 'MethodDefinition') return undefined
  if (parent?.type === 'CallExpression' && SCHEDULERS.has(nameOf(parent.callee))) return 'scheduled'
  if (operation?.ui) return 'ui'
  return operation || isHandedOn(node, parent) ? 'plain' : undefined
}

function visitOfBody(visit: Visit, info: FunctionInfo): Visit {
  const { node, role, superCalls } = info
  const isArrow = node.type === 'ArrowFunctionExpression'
  return {
    ...visit,
    outer: info,
    factory: role?.kind === 'factory' ? info : visit.factory,
    operation: role?.kind === 'operation' ? role : visit.operation,
    thisFrom: isArrow ? visit.thisFrom : (superCalls.at(-1)?.end ?? 0),
  }
}

function superCallsIn(constructor: FunctionNode): ast.Node[] {
  return ownNodes(constructor).filter(
    (node) => node.type === 'CallExpression' && node.callee.type === 'Super',
  )
}

function isHandedOn(node: ast.Node, parent: ast.Node | undefined): boolean {
  if (parent?.type === 'JSXExpressionContainer') return true
  const isCall = parent?.type === 'CallExpression' || parent?.type === 'NewExpression'
  return isCall && parent.callee !== node
}

function nameOf(callee: ast.Node): string {
  const name = callee.type === 'MemberExpression' ? callee.property : callee
  return name.type === 'Identifier' ? name.name : ''
}

/** The class whose declaration begins at `start`, or is the value of the one that does. */
export function classAt(program: ast.Program, start: number): ast.Class | undefined {
  const waiting: ast.Node[] = [program]
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    if (node.end <= start) continue
    if (isClass(node) && node.body.start > start) return node
    for (const child of childrenOf(node).reverse()) waiting.push(child)
  }
  return undefined
}
