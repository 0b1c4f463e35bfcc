/** Finds the functions of a file, and how each stands to those around it. */
import type * as ast from 'oxc-parser'
import type { CallbackKind } from '../runtime/attribution.ts'
import { childrenOf, type FunctionNode, isClass, isFunction, ownNodes } from './ast.ts'
import type { Keeper, UiKind } from './frameworks.ts'
import { isCutOut, isHoisted } from './hoisted.ts'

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

export interface Routine {
  readonly node: FunctionNode
  /**
   * The variable that holds its activation, or else the context in which it runs. It goes by depth
   * alone, since React's fast refresh drops a state when the text of its initialiser changes.
   */
  readonly name: string
  readonly depth: number
  readonly role: Role | undefined
  /** The nearest function whose body holds it. */
  readonly outer: Routine | undefined
  readonly isConstructor: boolean
  /** The nearest one around it. */
  readonly classBody: ast.ClassBody | undefined
  /** Present if it may be called later from anywhere, on behalf of the function that wrote it. */
  readonly callback: CallbackKind | undefined
  readonly keeper: Keeper | undefined
  /** The `super()` calls of a derived class's constructor. */
  readonly superCalls: readonly ast.Node[]
  /** Whether `this` can be read on entry. */
  readonly hasThis: boolean
  /** The factory whose one run is the receiver of all its closures. */
  readonly factory: Routine | undefined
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

interface Place {
  readonly node: ast.Node
  readonly parent: ast.Node | undefined
  readonly outer: Routine | undefined
  readonly factory: Routine | undefined
  readonly classBody?: ast.ClassBody
  /** The nearest one around it. */
  readonly operation: OperationRole | undefined
  /** From this offset on, `this` can be read. */
  readonly thisFrom: number
}

/** Outer functions come before those that they hold. `roles` is by a function's start. */
export function findRoutines(
  file: string,
  program: ast.Program,
  roles: ReadonlyMap<number, Role>,
  kept: ReadonlyMap<ast.Node, Keeper> = new Map(),
): Routine[] {
  const routines: Routine[] = []
  const top = { parent: undefined, outer: undefined, factory: undefined, operation: undefined }
  const waiting: Place[] = [{ ...top, node: program, thisFrom: Infinity }]

  for (let place = waiting.pop(); place; place = waiting.pop()) {
    const { node } = place
    if (isHoisted(node, file)) continue

    if (isFunction(node) && isCutOut(node)) {
      place = { ...place, outer: undefined, factory: undefined }
    }

    let inside: Place = { ...place, parent: node }
    let body: Place | undefined
    if (isFunction(node)) {
      const routine = routineAt(place, node, roles.get(node.start), kept.get(node))
      routines.push(routine)
      body = placeInBody(inside, routine)
      inside = { ...inside, thisFrom: body.thisFrom }
    } else if (node.type === 'ClassBody') {
      inside = { ...inside, classBody: node, factory: undefined, thisFrom: 0 }
    }

    for (const child of childrenOf(node).reverse()) {
      const isBody = body && child === (node as FunctionNode).body
      waiting.push({ ...(isBody ? body! : inside), node: child })
    }
  }
  return routines
}

function routineAt(
  place: Place,
  node: FunctionNode,
  role: Role | undefined,
  keeper: Keeper | undefined,
): Routine {
  const { parent, outer, factory } = place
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
    classBody: place.classBody,
    keeper,
    callback: keeper ? 'reactive' : callbackKindAt(place),
    superCalls,
    hasThis: isArrow ? node.start >= place.thisFrom : superCalls.length === 0,
    factory,
  }
}

function callbackKindAt({ node, parent, outer, operation }: Place): CallbackKind | undefined {
  if (!outer || parent?.type === 'MethodDefinition') return undefined
  if (parent?.type === 'CallExpression' && SCHEDULERS.has(nameOf(parent.callee))) return 'scheduled'
  if (operation?.ui) return 'ui'
  return operation || isHandedOn(node, parent) ? 'plain' : undefined
}

function placeInBody(place: Place, routine: Routine): Place {
  const { node, role, superCalls } = routine
  const isArrow = node.type === 'ArrowFunctionExpression'
  return {
    ...place,
    outer: routine,
    factory: role?.kind === 'factory' ? routine : place.factory,
    operation: role?.kind === 'operation' ? role : place.operation,
    thisFrom: isArrow ? place.thisFrom : (superCalls.at(-1)?.end ?? 0),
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
