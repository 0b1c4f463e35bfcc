/** Which dependency or part of the standard library a name or a value comes from. */
import type { Origin, SymbolRef } from '../../links.ts'
import type { Meanings, Type } from './definitions.ts'
import { withoutReferences } from './type.ts'

/** What is known of a value besides its type, which a library's results do not state. */
export interface Provenance {
  /** The library's type that it has. */
  path?: readonly string[]
  madeBy?: SymbolRef
}

/** Associated functions that give a value of their own type. Others may give plain data. */
const CONSTRUCTOR = /^(?:new|default|builder|open|create|connect|bind|now|from|with)(?:_|$)/
/** Methods of `Result`, `Option` and the like, which hand on the value inside. */
const UNWRAPPING = /^(?:unwrap|expect|map_err|ok_or|ok_or_else|context|with_context|clone|as_ref)$/
/** Methods that give a value of the same kind. */
const CONTINUING = /^(?:build|join|parent|as_path|to_path_buf|with_\w+)$/

export function originAt(path: readonly string[], madeBy?: SymbolRef): Origin {
  return { kind: path[0] === 'std' ? 'standard' : 'package', path, ...(madeBy && { madeBy }) }
}

/** Alternatives under `cfg`, and guesses from glob imports, have an origin only if they agree. */
export function originOf(meanings: Meanings): Origin | undefined {
  const [first] = meanings
  if (first?.is !== 'foreign') return undefined
  const agrees = meanings.every(
    (other) =>
      other === first || (other.is === 'foreign' && other.path.join() === first.path.join()),
  )
  return agrees ? originAt(first.path) : undefined
}

export function pathOfType(outer: Type | undefined): readonly string[] | undefined {
  const type = outer && withoutReferences(outer)
  return type?.kind === 'foreign' ? type.path : undefined
}

/** What a call of the library's function at `path` gives. */
export function madeByFunction(path: readonly string[]): Provenance | undefined {
  const isConstructor = /^\p{Lu}/u.test(path.at(-2) ?? '') && CONSTRUCTOR.test(path.at(-1)!)
  return isConstructor ? { path: path.slice(0, -1) } : undefined
}

export function isUnwrapping(method: string): boolean {
  return UNWRAPPING.test(method)
}

export function isContinuing(method: string): boolean {
  return CONTINUING.test(method)
}
