/** The little that we know of the standard library: where it hands back the project's objects. */
import { ROUTER } from '../terms.ts'
import { DATA_METHODS } from './data-methods.ts'
import { throughConstraint, typeArgument } from './term-values.ts'
import { withTrail } from './trails.ts'
import type { Trail, TypeArguments, Value } from './types.ts'
import { EXTERNAL, FOREIGN, mapUnion, plain, PRIMITIVE, UNKNOWN } from './values.ts'

const words = (text: string): Set<string> => new Set(text.split(/\s+/))

const SAME_MEMBERS = words('Readonly Partial Required NonNullable NoInfer')
const COMPUTED = words('Exclude Extract Parameters ConstructorParameters ThisType Object')
const SEQUENCES = words(`Set ReadonlySet Iterable IterableIterator AsyncIterable
  AsyncIterableIterator Generator AsyncGenerator ArrayLike`)
const MAPS = words('Map ReadonlyMap WeakMap')
const COLLECTIONS = words('Map ReadonlyMap WeakMap Set ReadonlySet WeakSet')

const COLLECTION_METHODS = words('get set add has delete clear forEach keys values entries')
const GIVES_ELEMENT = words('at find findLast pop shift')
const GIVES_SAME = words('filter slice splice sort toSorted reverse toReversed values')
const GIVES_ARRAY = words('map flatMap flat concat entries keys split match')
const GIVES_PRIMITIVE = words('join includes indexOf findIndex some every has push')
const ADDS_ROUTE = words('post put patch delete head options all use route')
const TAKES_ELEMENT = words(`forEach map flatMap filter find findLast findIndex findLastIndex some
  every sort toSorted`)

export function applyLibraryType(
  name: string,
  args: TypeArguments | undefined,
  trail?: Trail,
): Value {
  if (COMPUTED.has(name)) return UNKNOWN
  if (SAME_MEMBERS.has(name)) return typeArgument(args, 0)

  switch (name) {
    case 'Array':
    case 'ReadonlyArray':
      return { kind: 'array', of: typeArgument(args, 0) }
    case 'Promise':
    case 'PromiseLike':
      return { kind: 'promise', of: typeArgument(args, 0) }
    case 'Pick':
    case 'Omit':
      return { kind: 'all', parts: [typeArgument(args, 0)], partial: true }
    case 'Awaited':
      return awaited(typeArgument(args, 0))
    case 'ReturnType':
      return args?.unit.program.evaluator.returnType(typeArgument(args, 0)) ?? UNKNOWN
    case 'InstanceType':
      return args?.unit.program.evaluator.instanceOf(typeArgument(args, 0)) ?? UNKNOWN
    default:
      return { kind: 'library', name, args, trail }
  }
}

/** What `new Name()` makes, for a class outside the project. */
export function libraryInstance(
  name: string,
  args: TypeArguments | undefined,
  trail?: Trail,
): Value {
  return name === 'Proxy' || name === 'Object' ? FOREIGN : applyLibraryType(name, args, trail)
}

export function awaited(promised: Value): Value {
  const value = plain(promised)
  if (value.kind === 'union') return mapUnion(value, awaited)
  if (value.kind === 'promise') return value.of
  if (value.kind !== 'external' && (value.kind !== 'library' || value.name !== '')) return promised
  return value.trail?.stage === 'result' ? withTrail(FOREIGN, value.trail) : FOREIGN
}

/** What indexing or iterating gives. */
export function elementOf(collection: Value): Value {
  const value = plain(collection)

  switch (value.kind) {
    case 'array':
      return plain(value.of)
    case 'library':
      if (value.name === 'Record') return plain(typeArgument(value.args, 1))
      return SEQUENCES.has(value.name) ? plain(typeArgument(value.args, 0)) : FOREIGN
    case 'union':
      return mapUnion(value, elementOf)
    case 'typeParameter':
      return throughConstraint(value, elementOf)
    case 'primitive':
      return PRIMITIVE
    case 'external':
    case 'foreign':
      return FOREIGN
    default:
      return UNKNOWN
  }
}

export function isStandardMethod(of: Value, name: string): boolean {
  if (of.kind === 'library') return COLLECTIONS.has(of.name) && COLLECTION_METHODS.has(name)
  return of.kind !== 'external' && DATA_METHODS.has(name)
}

export function libraryMember(of: Value, name: string): Value {
  if (of.kind === 'array' && /^\d+$/.test(name)) return plain(of.of)
  if (of.kind === 'library' && !of.args && of.name !== ROUTER) return EXTERNAL
  return name === 'length' || name === 'size' ? PRIMITIVE : { kind: 'libraryMember', of, name }
}

export function libraryResult(of: Value, method: string, count = 0): Value {
  if (of.kind === 'library' && of.name === ROUTER) return addsRoute(method, count) ? of : FOREIGN
  if (of.kind === 'primitive') return GIVES_ARRAY.has(method) ? { kind: 'array', of } : of
  if (of.kind === 'promise') return { kind: 'promise', of: UNKNOWN }
  if (of.kind === 'function' || of.kind === 'held') return method === 'bind' ? of : UNKNOWN

  if (of.kind === 'array') {
    if (GIVES_ELEMENT.has(method)) return plain(of.of)
    if (GIVES_SAME.has(method)) return of
    if (GIVES_ARRAY.has(method)) return { kind: 'array', of: UNKNOWN }
    return GIVES_PRIMITIVE.has(method) ? PRIMITIVE : UNKNOWN
  }

  if (of.kind === 'library' && MAPS.has(of.name)) {
    if (method === 'get') return plain(typeArgument(of.args, 1))
    if (method === 'values') return { kind: 'array', of: typeArgument(of.args, 1) }
  }
  return FOREIGN
}

/** With one argument, `get` reads a setting. */
function addsRoute(method: string, count: number): boolean {
  return ADDS_ROUTE.has(method) || (method === 'get' && count > 1)
}

/** The type of the first argument of a library method, where that is a callback. */
export function libraryCallback(of: Value, method: string): Value {
  let argument: Value | undefined

  if (of.kind === 'promise' && method === 'then') argument = of.of
  else if (of.kind === 'array' && TAKES_ELEMENT.has(method)) argument = of.of
  else if (of.kind === 'library' && method === 'forEach') {
    argument = MAPS.has(of.name) ? typeArgument(of.args, 1) : elementOf(of)
  }

  return argument ? { kind: 'callback', argument } : UNKNOWN
}
