/** Keeps a search for a member short in long inheritance chains and in much-merged declarations. */
import { cached } from '../../../util/index.ts'
import { Chain } from '../../shared/index.ts'
import type { ShapeTerm } from '../terms.ts'
import { Cell } from './memo.ts'
import { typeIn, valueOf } from './term-values.ts'
import type { ClassValue, Instance, Value } from './types.ts'
import { plain } from './values.ts'

/** A search takes no shortcut through fewer supertypes or parts than this. */
export const LONG_SEARCH = 16

/** A class counts as having a static member of this name if it has a constructor. */
export const CONSTRUCTOR = 'constructor'

type Type = Instance | ClassValue

/**
 * Where a search for a name goes on: at the nearest of a type and its sole ancestors that declares
 * it, or else at the last of them. `self` is what `this` means in their type arguments.
 */
export function skipAncestors(start: Type, name: string, self: Value): Value {
  const chain = chainOf(start)
  const found = chain?.skipTo(name, (type) => declares(type, name))
  if (!chain || !found || found === chain) return start
  if (start.kind === 'class') return found.first

  const ancestor = (length: number): Instance => {
    if (length === chain.length) return start
    const { unit, term } = chain.suffix(length + 1).first as Instance
    // The type arguments of the skipped subtypes are worked out only if they are needed.
    const env = {
      unit,
      shape: term,
      self,
      get outer() {
        return ancestor(length + 1).env
      },
    }
    return typeIn(unit, term.bases![0], env) as Instance
  }
  return ancestor(found.length)
}

/** Absent while it is being built, which only a type that inherits from itself can see. */
function chainOf(type: Type): Chain<Type> | undefined {
  const { unit, term } = type
  let cell = unit.chains.get(term)

  if (!cell) {
    cell = new Cell(() => {
      const base = soleBase(type)
      return new Chain(type, base && chainOf(base), namesOf)
    })
    unit.chains.set(term, cell)
  }
  return unit.program.memo.read(cell)
}

/** The only base, if it is the same declaration whatever the type arguments are. */
function soleBase({ unit, term }: Type): Type | undefined {
  if (term.is === 'class') {
    const base = term.extends === undefined ? undefined : plain(valueOf(unit, term.extends))
    return base?.kind === 'class' ? base : undefined
  }

  const written = term.bases?.length === 1 ? unit.terms[term.bases[0]] : undefined
  if (term.form === 'object' || written?.is !== 'apply') return undefined
  const base = plain(valueOf(unit, written.of))
  return base.kind === 'instance' ? base : undefined
}

function membersOf({ unit, term }: Type): ReadonlyMap<string, unknown> {
  const shape = term.is === 'class' ? (unit.terms[term.statics] as ShapeTerm) : term
  return unit.byName(shape.members)
}

function hasConstructor({ term }: Type): boolean {
  return term.is === 'class' && term.initializer !== undefined
}

export function declares(type: Type, name: string): boolean {
  return membersOf(type).has(name) || (name === CONSTRUCTOR && hasConstructor(type))
}

export function namesOf(type: Type): string[] {
  return [...membersOf(type).keys(), ...(hasConstructor(type) ? [CONSTRUCTOR] : [])]
}

/** The parts of a merged declaration or an intersection that a search must look in, in order. */
export function partsWith(parts: readonly Value[], name: string): readonly Value[] {
  if (parts.length < LONG_SEARCH) return parts

  const { firstWith, open } = indexParts(parts)
  const first = firstWith.get(name)
  const positions = first === undefined ? open : [...open.filter((at) => at < first), first]
  return positions.map((at) => parts[at])
}

/** An `open` part may have more members than it declares itself. */
const indexParts = cached((parts: readonly Value[]) => {
  const firstWith = new Map<string, number>()
  const open: number[] = []

  for (const [at, part] of parts.entries()) {
    const members = allMembersOf(plain(part))
    if (!members) open.push(at)
    for (const name of members?.keys() ?? []) if (!firstWith.has(name)) firstWith.set(name, at)
  }
  return { firstWith, open }
})

function allMembersOf(part: Value): ReadonlyMap<string, unknown> | undefined {
  if (part.kind === 'instance') return part.term.bases ? undefined : membersOf(part)
  if (part.kind !== 'namespace' || part.term.stars || part.term.assigned !== undefined) return
  return part.unit.byName(part.term.values)
}
