import { visitorKeys } from 'oxc-parser'
import type * as ast from 'oxc-parser'
import { assignMember, findMember } from '../members.ts'
import { isIdentifier, keyName, memberName, wrappedFunction } from '../nodes.ts'
import { EXTERNAL, localValue, member, raw, placeholder, UNKNOWN } from '../raw-terms.ts'
import type { RawHolder, RawShape, RawTerm } from '../raw-terms.ts'
import { functionType, objectType, resultOf, returnedBy } from './call.ts'
import type { Library, LibraryCall, Rule } from './call.ts'

const sameFunction: Rule = (call) => call.pass(call.expected)

export const ZUSTAND: Library = new Map<string, Rule>([
  ['default', createStore],
  ['create', createStore],
  ['createStore', createStore],
  ['createWithEqualityFn', createStore],
  ['useStore', useStore],
  ['devtools', sameFunction],
  ['persist', sameFunction],
  ['immer', sameFunction],
  ['subscribeWithSelector', sameFunction],
  ['useShallow', sameFunction],
])

/** The store is also its own hook, which gives the state or what a selector takes from it. */
function createStore(call: LibraryCall): RawTerm | undefined {
  if (call.arguments.length === 0) return undefined

  const state = placeholder()
  const getState = functionType([], state)
  const store = objectType({ getState, getInitialState: getState }, [EXTERNAL])
  store.calls = [hookSignature(state)]

  const set = functionType([functionType([state])])
  const initializer = call.pass(functionType([set, getState, store], call.statedType))
  state.of = resultOf(initializer)

  call.markStore([returnedBy(initializer)])
  const literal = localValue(returnedBy(initializer))
  if (literal.is === 'shape') {
    if (call.statedType) addStatedTypes(literal, call.statedType)
    markReplaced(literal, call.arguments[0])
  }
  return store
}

function useStore(call: LibraryCall): RawTerm {
  const state = resultOf(member(call.pass(), 'getState'))
  if (call.arguments.length === 1) return state

  const callee = raw({ is: 'function', signatures: [hookSignature(state)] })
  return raw({ is: 'call', callee, selector: call.pass(functionType([state])) })
}

function hookSignature(state: RawTerm): RawTerm {
  const parameters = [functionType([state])]
  return raw({ is: 'signature', parameters, required: 0, returns: state, selects: true })
}

/** Data starts as `[]` or `null`, and only the stated type says what it will be. */
function addStatedTypes(state: RawShape, stated: RawTerm): void {
  for (const holder of state.members as RawHolder[]) {
    if (localValue(holder).is !== 'function') holder.type ??= member(stated, holder.name!)
  }
}

/** What `set` may write holds more than its first value. */
function markReplaced(state: RawShape, initializer: ast.Node): void {
  const inline = wrappedFunction(initializer)
  const set = inline?.params[0]
  if (set?.type !== 'Identifier') return

  for (const name of namesWrittenBy(set.name, inline!)) {
    if (findMember(state, name)) assignMember(state, name, { value: UNKNOWN })
  }
}

/** The keys of objects, and the members that are assigned, inside the calls of `set`. */
function namesWrittenBy(set: string, root: ast.Node): Set<string> {
  const names = new Set<string | undefined>()
  const pending = [{ node: root, isInSet: false }]

  for (const { node, isInSet } of pending) {
    if (isInSet && node.type === 'Property') names.add(keyName(node.key, node.computed))
    if (isInSet && node.type === 'AssignmentExpression' && node.left.type === 'MemberExpression') {
      names.add(memberName(node.left))
    }

    const callsSet = node.type === 'CallExpression' && isIdentifier(node.callee, set)
    const children = node as unknown as Record<string, ast.Node | (ast.Node | null)[] | null>
    for (const child of visitorKeys[node.type].flatMap((key) => children[key])) {
      if (child) pending.push({ node: child, isInSet: isInSet || callsSet })
    }
  }

  names.delete(undefined)
  return names as Set<string>
}
