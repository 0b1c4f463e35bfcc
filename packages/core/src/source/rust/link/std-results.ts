/** The stated type inside a standard wrapper, as `unwrap` or `lock` hands it out. */
import { type ForeignType, type Type, UNKNOWN } from './definitions.ts'
import { POINTERS } from './std.ts'
import { isStd, referenceTo, stdType } from './type.ts'

const GUARDS = new Map([
  ['Mutex.lock', 'MutexGuard'],
  ['RwLock.read', 'RwLockReadGuard'],
  ['RwLock.write', 'RwLockWriteGuard'],
])
const WRAPPERS = new Set(['Box', 'Rc', 'Arc', 'RefCell', 'Mutex', 'RwLock', 'Pin', 'ManuallyDrop'])

/** The `T` of `Option<T>` or `Result<T, E>`, also under a dependency's alias. */
export function payloadOf(type: Type): Type {
  const isFallible = type.kind === 'foreign' && /^Option$|(?:^|::)Result$/.test(type.name)
  return (isFallible ? type.args[0] : undefined) ?? UNKNOWN
}

export function stdMethodResult(owner: Type, name: string): Type {
  if (name === 'clone' || name === 'default') return owner
  if (owner.kind !== 'foreign') return UNKNOWN
  if (name === 'unwrap' || name === 'expect') return payloadOf(owner)
  if (!owner.isStd) return UNKNOWN

  const [inner = UNKNOWN] = owner.args
  const isBorrow = name === 'as_ref' || name === 'as_mut'
  if (isBorrow && owner.name === 'Option') {
    return stdType('Option', referenceTo(inner, name === 'as_mut'))
  }
  if (name === 'map_err' && owner.name === 'Result') return stdType('Result', inner)
  if (name === 'take' && owner.name === 'Option') return owner
  if (owner.name === 'RefCell' && name === 'borrow') return stdType('Ref', inner)
  if (owner.name === 'RefCell' && name === 'borrow_mut') return stdType('RefMut', inner)

  const guard = GUARDS.get(`${owner.name}.${name}`)
  return guard ? stdType('Result', stdType(guard, inner)) : UNKNOWN
}

/** The result of `Type::name(argument)` for a foreign type. */
export function constructorResult(type: ForeignType, name: string, argument: Type): Type {
  if (!type.isStd) return UNKNOWN
  if (name === 'new' && WRAPPERS.has(type.name)) return stdType(type.name, type.args[0] ?? argument)
  if (name === 'clone' && POINTERS.has(type.name) && argument.kind === 'reference') {
    return isStd(argument.to, type.name) ? argument.to : UNKNOWN
  }

  const isCollection = /^(?:String|Vec|VecDeque|PathBuf|BinaryHeap|\w+(?:Map|Set))$/.test(type.name)
  return isCollection && /^(?:new|default|from|with_capacity)$/.test(name) ? type : UNKNOWN
}
