/** The few things that the linker does with types. */
import { UNKNOWN } from './definitions.ts'
import type { Definition, Foreign, ForeignType, Type } from './definitions.ts'
import { REUSED_NAMES } from './std.ts'

export type Bindings = Map<Type, Type>

export function stdType(name: string, ...args: Type[]): ForeignType {
  return { kind: 'foreign', name, isStd: true, args }
}

export function foreignName({ path }: Foreign): string {
  if (path[0] !== 'std') return path.join('::')
  const name = path.at(-1)!
  return REUSED_NAMES.has(name) ? path.slice(-2).join('::') : name
}

export function isStd(type: Type, ...names: string[]): type is ForeignType {
  return type.kind === 'foreign' && type.isStd && names.includes(type.name)
}

export function referenceTo(to: Type, mutable: boolean): Type {
  return to === UNKNOWN ? UNKNOWN : { kind: 'reference', mutable, to }
}

export function withoutReferences(type: Type): Type {
  let inner = type
  while (inner.kind === 'reference') inner = inner.to
  return inner
}

/** Aliases can double a type's size at each level, and nothing needs the levels far down. */
const DEEPEST_SUBSTITUTION = 8
const DEEPEST_SEARCH = 6
const MOST_PARTS = 100

/** A parameter that has no binding becomes unknown. */
export function substitute(type: Type, bindings: Bindings | undefined, depth = 0): Type {
  if (depth > DEEPEST_SUBSTITUTION) return UNKNOWN

  switch (type.kind) {
    case 'parameter':
      return bindings?.get(type) ?? UNKNOWN
    case 'reference':
      return referenceTo(substitute(type.to, bindings, depth + 1), type.mutable)
    case 'named':
    case 'foreign':
      if (type.args.length === 0) return type
      return { ...type, args: type.args.map((arg) => substitute(arg, bindings, depth + 1)) }
    case 'abstract': {
      const inner = (arg: Type): Type => substitute(arg, bindings, depth + 1)
      const bounds = type.bounds?.map(({ trait, args, yields }) => ({
        trait,
        args: args.map(inner),
        yields: inner(yields),
      }))
      return { ...type, bounds }
    }
    default:
      return type
  }
}

/** Whether `actual` may be an instance of `pattern`. Binds the pattern's parameters. */
export function unify(pattern: Type, actual: Type, bindings: Bindings): boolean {
  if (pattern === UNKNOWN || actual === UNKNOWN) return true
  if (pattern.kind === 'parameter') {
    if (!bindings.has(pattern)) bindings.set(pattern, actual)
    return true
  }
  if (pattern.kind === 'reference') {
    const isSame = actual.kind === 'reference' && actual.mutable === pattern.mutable
    return isSame && unify(pattern.to, actual.to, bindings)
  }
  if (actual.kind !== pattern.kind || headOf(pattern) !== headOf(actual)) return false
  if (!('args' in pattern && 'args' in actual)) return true
  return pattern.args.every((arg, at) => unify(arg, actual.args[at] ?? UNKNOWN, bindings))
}

/** The types that a type is made of, itself included. */
export function partsOf(type: Type): Set<Type> {
  const parts = new Set([type])
  for (const part of parts) {
    if (part.kind === 'reference') parts.add(part.to)
    else if ('args' in part) for (const arg of part.args) parts.add(arg)
    else if (part.kind === 'abstract') for (const { yields } of part.bounds ?? []) parts.add(yields)
    if (parts.size > MOST_PARTS) return parts.add(UNKNOWN)
  }
  return parts
}

/** Whether a type or one of its parts passes the test. One that is too large to search does. */
export function somePart(type: Type, test: (part: Type) => boolean, depth = 0): boolean {
  if (test(type)) return true
  if (type.kind === 'reference') return depth > DEEPEST_SEARCH || somePart(type.to, test, depth + 1)
  if (type.kind === 'abstract') {
    return type.bounds?.some(({ yields }) => somePart(yields, test, depth + 1)) === true
  }
  if (!('args' in type)) return false
  for (const arg of type.args) {
    if (depth > DEEPEST_SEARCH || somePart(arg, test, depth + 1)) return true
  }
  return false
}

/** A stated type, with what another tells of its `_` and of its contents. */
export function refined(stated: Type, known: Type, depth = 0): Type {
  if (stated === UNKNOWN) return known
  if (!('args' in stated && 'args' in known) || headOf(stated) !== headOf(known)) return stated
  if (depth > DEEPEST_SUBSTITUTION) return stated
  const args = (stated.args.length > 0 ? stated : known).args.map((_, at) =>
    refined(stated.args[at] ?? UNKNOWN, known.args[at] ?? UNKNOWN, depth + 1),
  )
  return { ...known, ...stated, args } as Type
}

/** Without what was known of one value's contents. */
export function general(type: Type): Type {
  if (type.kind === 'named' && type.variant) return { ...type, variant: undefined }
  return type.kind === 'foreign' && type.isFilled ? { ...type, isFilled: undefined } : type
}

export const ANY_TYPE = Symbol('any type')

/** What the impls of a type are filed under. */
export type Head = Definition | string | typeof ANY_TYPE

export function headOf(outer: Type): Head {
  const type = withoutReferences(outer)
  if (type.kind === 'named') return type.definition
  if (type.kind === 'foreign') return type.name
  return (type.kind === 'abstract' ? type.traits[0] : undefined) ?? ANY_TYPE
}
