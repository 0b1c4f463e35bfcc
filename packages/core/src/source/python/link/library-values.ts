/** What can be told of a library's values from names alone, since its code is never read. */
import type { Origin } from '../../links.ts'
import { isCapitalized, STANDARD_MODULES } from '../standard-names.ts'
import type { ExternalValue, LibraryValue, Value } from './types.ts'
import { optionsOf } from './values.ts'

/** Functions that give an object to work with. Any other gives plain data, which has no origin. */
const FACTORY =
  /^(?:(?:create|make|new|build|open)(?:_|$)|(?:get_)?(?:client|session|connection|database|collection|logger)$|(?:connect|cursor|resource|socket|begin|acquire|pipeline|transaction|query|from_url|getLogger|\w*sessionmaker)$)/
/** What gives another `pathlib.Path`. */
const PATH_MAKER = /^(?:resolve|absolute|expanduser|joinpath|relative_to|with_\w+|home|cwd)$/
/** Their types describe a value, and say nothing of whose code it runs. */
const DESCRIPTIVE = /^(?:builtins|typing|typing_extensions|collections\.abc)\./
/** Longer than any real path, so that a long chain of attributes stays cheap. */
const MAX_PATH = 12

export function originOfName(name: string): Origin {
  const path = name.split('.')
  if (path[0] === 'builtins' && path.length > 1) return { kind: 'global', path: path.slice(1) }
  return { kind: STANDARD_MODULES.has(path[0]) ? 'standard' : 'package', path }
}

export function named(value: ExternalValue): LibraryValue {
  return (value.traced ??= { is: 'named', origin: originOfName(value.name) })
}

/** A value that has a library's type. */
export function ofType(type: Value): LibraryValue | undefined {
  return oneOf(
    optionsOf(type).map((option) =>
      option.kind === 'external' && !DESCRIPTIVE.test(option.name)
        ? { is: 'typed', origin: named(option).origin }
        : undefined,
    ),
  )
}

export function memberOf(object: LibraryValue | undefined, name: string): LibraryValue | undefined {
  if (!object || object.origin.path.length >= MAX_PATH) return object
  return { ...object, origin: { ...object.origin, path: [...object.origin.path, name] } }
}

/** What a call gives. */
export function madeFrom(callee: LibraryValue | undefined): LibraryValue | undefined {
  if (!callee) return undefined
  const { origin } = callee
  const name = origin.path.at(-1)!
  const is = callee.is === 'typed' ? 'typed' : 'made'

  if (origin.path[0] === 'pathlib' && PATH_MAKER.test(name)) {
    return { is, origin: { ...origin, path: origin.path.slice(0, 2) } }
  }
  const isClass = origin.kind !== 'global' && isCapitalized(name)
  return isClass || FACTORY.test(name) ? { is, origin } : undefined
}

/** Alternatives have an origin if those that have one agree on the library. */
export function oneOf(values: readonly (LibraryValue | undefined)[]): LibraryValue | undefined {
  const first = values.find((value) => value !== undefined)
  const agrees = (value?: LibraryValue): boolean =>
    !value || value.origin.path[0] === first!.origin.path[0]
  return values.every(agrees) ? first : undefined
}
