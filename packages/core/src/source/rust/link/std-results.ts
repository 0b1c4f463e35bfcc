/** What the standard library's containers, wrappers and iterators hand out. */
import { type ForeignType, type Type, UNKNOWN } from './definitions.ts'
import { POINTERS, PRIMITIVES } from './std.ts'
import { general, isStd, referenceTo, refined, stdType, withoutReferences } from './type.ts'

/** Stands for every iterator of the standard library. Its argument is the item. */
export const ITERATOR = 'iterator'

const WRAPPERS = new Set([
  'Box',
  'Rc',
  'Arc',
  'Cell',
  'RefCell',
  'Mutex',
  'RwLock',
  'Pin',
  'ManuallyDrop',
])

export function isSequence(type: Type): type is ForeignType & { isStd: true } {
  return isStd(
    type,
    '[]',
    '[;]',
    'Vec',
    'VecDeque',
    'LinkedList',
    'BinaryHeap',
    'HashSet',
    'BTreeSet',
  )
}

export function isMap(type: Type): type is ForeignType & { isStd: true } {
  return isStd(type, 'HashMap', 'BTreeMap')
}

export function isPrimitive(type: Type): boolean {
  return type.kind === 'foreign' && type.isStd && PRIMITIVES.has(type.name)
}

/** It runs its initializer when it is first used. */
export function isLazy(type: Type): boolean {
  return type.kind === 'foreign' && /^(?:Lazy(?:Lock|Cell)|LocalKey)$|::Lazy$/.test(type.name)
}

export function isRange(type: Type): boolean {
  return type.kind === 'foreign' && type.isStd && type.name.startsWith('Range')
}

/** The `T` of `Option<T>` or `Result<T, E>`, also under a dependency's alias. */
export function payloadOf(type: Type): Type {
  const isFallible = type.kind === 'foreign' && /^Option$|(?:^|::)Result$/.test(type.name)
  return (isFallible ? type.args[0] : undefined) ?? UNKNOWN
}

/** The `E` of `Result<T, E>`, also under the aliases of `io` and `fmt`. */
export function errorOf(type: Type): Type {
  if (!isStd(type, 'Result')) return UNKNOWN
  const module = type.path?.at(-2)
  return module === 'io' || module === 'fmt'
    ? stdType(`${module}::Error`)
    : (type.args[1] ?? UNKNOWN)
}

export function filled(name: string, ...args: Type[]): ForeignType {
  return { ...stdType(name, ...args), isFilled: true }
}

/** What a loop over a standard container, or over a reference to one, gives. */
export function stdItemOf(outer: Type): Type {
  const type = withoutReferences(outer)
  if (type.kind !== 'foreign') return UNKNOWN
  const [first = UNKNOWN, second = UNKNOWN] = type.args
  const taken = (part: Type): Type =>
    outer.kind === 'reference' ? referenceTo(part, outer.mutable) : part

  if (isSequence(type) || isStd(type, 'Option')) return taken(first)
  if (isMap(type)) return pair(outer === type ? first : shared(first), taken(second))
  return isRange(type) || isStd(type, ITERATOR, 'Receiver') ? first : UNKNOWN
}

/** The owner's type arguments, and what the call's last argument is or returns. */
interface Given {
  self: Type
  T: Type
  U: Type
  last: Type
}
type Rule = (given: Given) => Type

const shared = (type: Type): Type => referenceTo(type, false)
const mutable = (type: Type): Type => referenceTo(type, true)
const option = (type: Type): Type => stdType('Option', type)
const result = (...args: Type[]): Type => stdType('Result', ...args)
const iterator = (item: Type): Type => stdType(ITERATOR, item)
const pair = (first: Type, second: Type): Type => stdType('()', first, second)
const pointee = (type: Type): Type => (type.kind === 'reference' ? type.to : UNKNOWN)
const boxed = (type: Type): Type => (isStd(type, 'Box', 'Rc', 'Arc') && type.args[0]) || UNKNOWN

function byName<Value>(table: Record<string, Value>): Map<string, Value> {
  return new Map(
    Object.entries(table).flatMap(([names, value]) =>
      names.split(' ').map((name) => [name, value]),
    ),
  )
}

const rules = byName<Rule>

const RESULTS = byName({
  '[] VecDeque LinkedList BinaryHeap HashSet BTreeSet': rules({
    iter: ({ T }) => iterator(shared(T)),
    iter_mut: ({ T }) => iterator(mutable(T)),
    drain: ({ T }) => iterator(T),
    'first last front back': ({ T }) => option(shared(T)),
    'first_mut last_mut front_mut back_mut': ({ T }) => option(mutable(T)),
    get: ({ T, last }) => (isRange(last) ? UNKNOWN : option(shared(T))),
    get_mut: ({ T, last }) => (isRange(last) ? UNKNOWN : option(mutable(T))),
    'pop pop_front pop_back pop_first pop_last': ({ T }) => option(T),
    'remove swap_remove': ({ self, T }) => (isStd(self, '[]') ? T : UNKNOWN),
    as_slice: ({ self }) => shared(self),
    to_vec: ({ T }) => stdType('Vec', T),
  }),
  'HashMap BTreeMap': rules({
    iter: ({ T, U }) => iterator(pair(shared(T), shared(U))),
    iter_mut: ({ T, U }) => iterator(pair(shared(T), mutable(U))),
    drain: ({ T, U }) => iterator(pair(T, U)),
    keys: ({ T }) => iterator(shared(T)),
    values: ({ U }) => iterator(shared(U)),
    values_mut: ({ U }) => iterator(mutable(U)),
    into_keys: ({ T }) => iterator(T),
    into_values: ({ U }) => iterator(U),
    get: ({ U }) => option(shared(U)),
    get_mut: ({ U }) => option(mutable(U)),
    'insert remove': ({ U }) => option(U),
    entry: ({ T, U }) => stdType('entry', T, U),
  }),
  entry: rules({
    'or_insert or_insert_with or_default': ({ U }) => mutable(U),
    and_modify: ({ self }) => self,
  }),
  Option: rules({
    'unwrap_or unwrap_or_else unwrap_or_default': ({ T }) => T,
    as_ref: ({ T }) => option(shared(T)),
    as_mut: ({ T }) => option(mutable(T)),
    as_deref: ({ T }) => option(shared(boxed(T))),
    as_deref_mut: ({ T }) => option(mutable(boxed(T))),
    'take replace filter or or_else': ({ T }) => option(T),
    'cloned copied': ({ T }) => option(pointee(T)),
    'insert get_or_insert get_or_insert_with': ({ T }) => mutable(T),
    iter: ({ T }) => iterator(shared(T)),
    map: ({ last }) => option(last),
    and_then: ({ last }) => option(payloadOf(last)),
    'ok_or ok_or_else': ({ T, last }) => result(T, last),
  }),
  Result: rules({
    'unwrap_or unwrap_or_else unwrap_or_default': ({ T }) => T,
    ok: ({ T }) => option(T),
    err: ({ self }) => option(errorOf(self)),
    'unwrap_err expect_err': ({ self }) => errorOf(self),
    as_ref: ({ T, U }) => result(shared(T), shared(U)),
    map: ({ self, last }) => result(last, errorOf(self)),
    and_then: ({ self, last }) => result(payloadOf(last), errorOf(self)),
    map_err: ({ T, last }) => result(T, last),
  }),
  [ITERATOR]: rules({
    'next next_back last nth find min max min_by max_by min_by_key max_by_key reduce': ({ T }) =>
      option(T),
    'filter take skip take_while skip_while step_by rev chain inspect fuse cycle peekable by_ref into_iter':
      ({ T }) => iterator(T),
    'cloned copied': ({ T }) => iterator(pointee(T)),
    peek: ({ T }) => option(shared(T)),
    map: ({ last }) => iterator(last),
    'filter_map map_while': ({ last }) => iterator(payloadOf(last)),
    find_map: ({ last }) => option(payloadOf(last)),
    flat_map: ({ last }) => iterator(stdItemOf(last)),
    flatten: ({ T }) => iterator(stdItemOf(T)),
    enumerate: ({ T }) => iterator(pair(stdType('usize'), T)),
    zip: ({ T, last }) => iterator(pair(T, stdItemOf(last))),
  }),
  RangeInclusive: rules({ 'start end': ({ T }) => shared(T) }),
  Cell: rules({ 'get take replace into_inner': ({ T }) => T }),
  RefCell: rules({
    borrow: ({ T }) => stdType('Ref', T),
    borrow_mut: ({ T }) => stdType('RefMut', T),
    'take replace into_inner': ({ T }) => T,
  }),
  Mutex: rules({ 'lock try_lock': ({ T }) => result(stdType('MutexGuard', T)) }),
  RwLock: rules({
    read: ({ T }) => result(stdType('RwLockReadGuard', T)),
    write: ({ T }) => result(stdType('RwLockWriteGuard', T)),
  }),
  'OnceLock OnceCell': rules({
    get: ({ T }) => option(shared(T)),
    get_or_init: ({ T }) => shared(T),
  }),
  LocalKey: rules({ 'with with_borrow with_borrow_mut': ({ last }) => last }),
  Receiver: rules({
    'recv try_recv recv_timeout': ({ T }) => result(T),
    'iter try_iter': ({ T }) => iterator(T),
  }),
})

/** What each parameter of a closure is, where it is the call's last argument. */
const CLOSURE_PARAMETERS = byName({
  '[]': rules({
    'retain sort_by sort_by_key sort_unstable_by sort_unstable_by_key binary_search_by': ({ T }) =>
      shared(T),
  }),
  Option: rules({
    'map and_then map_or map_or_else is_some_and is_none_or': ({ T }) => T,
    'filter inspect': ({ T }) => shared(T),
  }),
  Result: rules({
    'map and_then map_or is_ok_and': ({ T }) => T,
    'map_err or_else unwrap_or_else': ({ self }) => errorOf(self),
  }),
  [ITERATOR]: rules({
    'map for_each try_for_each filter_map flat_map find_map map_while any all position reduce': ({
      T,
    }) => T,
    'filter find take_while skip_while inspect partition min_by max_by min_by_key max_by_key': ({
      T,
    }) => shared(T),
  }),
  LocalKey: rules({ with: ({ T }) => shared(T) }),
})

/** Methods of the standard library that give a number, a truth or a text on any type. */
const PLAIN_RESULTS = byName({
  'len count capacity': 'usize',
  'is_empty is_some is_none is_ok is_err contains contains_key starts_with ends_with any all':
    'bool',
  to_string: 'String',
})

function apply(table: typeof RESULTS, owner: Type, name: string, last: Type): Type | undefined {
  if (owner.kind !== 'foreign' || !owner.isStd) return undefined
  const [T = UNKNOWN, U = UNKNOWN] = owner.args
  return table.get(owner.name)?.get(name)?.({ self: owner, T, U, last })
}

/** `last` is the last argument, or what it returns if it is a function. */
export function stdMethodResult(owner: Type, name: string, last: Type): Type {
  if (name === 'clone' || name === 'default') return owner
  if (name === 'to_string') return stdType('String')
  if (/^(?:min|max|clamp)$/.test(name) && (owner.kind === 'named' || isPrimitive(owner))) {
    return owner
  }
  if (owner.kind !== 'foreign') return UNKNOWN
  if (name === 'unwrap' || name === 'expect') return payloadOf(owner)
  if (owner.isStd && PLAIN_RESULTS.has(name)) return stdType(PLAIN_RESULTS.get(name)!)
  return apply(RESULTS, owner, name, last) ?? UNKNOWN
}

export function isPlainMethod(name: string): boolean {
  return PLAIN_RESULTS.has(name)
}

export function stdClosureParameter(owner: Type, name: string, index: number): Type {
  if (isStd(owner, ITERATOR) && /^(?:try_)?fold$/.test(name)) {
    return index === 1 ? owner.args[0] : UNKNOWN
  }
  return apply(CLOSURE_PARAMETERS, owner, name, UNKNOWN) ?? UNKNOWN
}

/** The result of `Some(a)`, `mem::take(a)` and the like. */
export function stdFunctionResult(
  path: readonly string[],
  [first = UNKNOWN]: readonly Type[],
): Type {
  if (path[0] !== 'std') return UNKNOWN
  const name = path.at(-1)!
  if (name === 'Some') return filled('Option', first)
  if (name === 'Ok') return result(first, UNKNOWN)
  if (name === 'Err') return result(UNKNOWN, first)
  if (path[1] === 'cmp' && (name === 'min' || name === 'max')) return first
  if (path[1] === 'mem') {
    return name === 'take' || name === 'replace' ? general(pointee(first)) : UNKNOWN
  }
  return path[1] === 'fs' && path.length === 3 ? result(UNKNOWN, stdType('io::Error')) : UNKNOWN
}

/** The result of `Type::name(argument)` for a foreign type. */
export function constructorResult(type: ForeignType, name: string, argument: Type): Type {
  if (!type.isStd) return UNKNOWN
  if (name === 'from' && isPrimitive(type)) return type
  if (name === 'from_raw' && isStd(argument, '*mut', '*const')) {
    return stdType(type.name, ...argument.args)
  }
  if (name === 'new' && WRAPPERS.has(type.name)) {
    return filled(type.name, refined(type.args[0] ?? UNKNOWN, argument))
  }
  if (name === 'clone' && POINTERS.has(type.name) && argument.kind === 'reference') {
    return isStd(argument.to, type.name) ? argument.to : UNKNOWN
  }
  if (type.name === 'File' && /^(?:open|create)$/.test(name)) {
    return result(type, stdType('io::Error'))
  }

  const isCollection = /^(?:String|Vec|VecDeque|PathBuf|BinaryHeap|\w+(?:Map|Set))$/.test(type.name)
  if (!isCollection || !/^(?:new|default|from|with_capacity)$/.test(name)) return UNKNOWN
  if (type.args.length > 0 || !(isSequence(type) || isMap(type))) return type
  return { ...type, args: isMap(type) ? [UNKNOWN, UNKNOWN] : [UNKNOWN] }
}
