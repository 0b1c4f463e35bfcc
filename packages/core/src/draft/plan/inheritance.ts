/** Keeps the code's inheritance wherever the rules of the model's language then hold. */
import { type CodeGraph, isExecutable } from '../../source/index.ts'
import { groupBy } from '../../util/index.ts'
import { ancestorsOf, type Entry, type Outline } from './outline.ts'
import { supertypesIn } from './supertypes.ts'

interface Base {
  readonly subtype: Entry
  readonly base: Entry
  readonly relation: 'extends' | 'implements'
}

export function planInheritance(outline: Outline, graph: CodeGraph): void {
  const fresh = outline.entries().filter(({ unit }) => !unit)
  for (const method of fresh.filter(({ kind }) => kind === 'method')) {
    const isBodiless = method.sites.every(({ symbol }) => symbol && !isExecutable(symbol))
    const owner = method.parent!
    method.abstract = isBodiless && (!owner.unit || owner.abstract)
  }
  const classes = fresh.filter(({ kind }) => kind === 'class')
  for (const entry of classes) markAbstract(entry)

  const supertypes = groupBy(basesIn(outline, graph), ({ subtype }) => subtype)
  for (const entry of classes) {
    const base = chooseBase(supertypes.get(entry) ?? [])
    if (base && ![base, ...ancestorsOf(base)].includes(entry)) entry.base = base
  }

  // A class that loses its base changes what its descendants inherit, so it goes first.
  const depths = new Map(classes.map((entry) => [entry, [...ancestorsOf(entry)].length]))
  for (const entry of classes.toSorted((a, b) => depths.get(a)! - depths.get(b)!)) {
    if (!entry.abstract && inheritsAbstractMethod(entry)) entry.base = undefined
  }
}

function markAbstract(entry: Entry): void {
  entry.abstract =
    [...entry.children.values()].some((method) => method.abstract) ||
    entry.sites.some(({ symbol }) => symbol?.kind === 'abstract class')
}

function* basesIn(outline: Outline, graph: CodeGraph): Generator<Base> {
  for (const supertype of supertypesIn(graph)) {
    const [subtype, base] = [outline.entryAt(supertype.subtype), outline.entryAt(supertype.base)]
    const isClass = base?.kind === 'class' && base.unit?.kind !== 'context'
    if (subtype && isClass) yield { subtype, base, relation: supertype.relation }
  }
}

/** The model has one base. An interface or a trait is that base only if it has no rival. */
function chooseBase(supertypes: readonly Base[]): Entry | undefined {
  const extended = supertypes.find(({ relation }) => relation === 'extends')
  const bases = new Set(supertypes.map(({ base }) => base))
  return extended?.base ?? (bases.size === 1 ? supertypes[0].base : undefined)
}

function inheritsAbstractMethod(entry: Entry): boolean {
  const declared = new Set(entry.children.keys())
  for (const { children } of ancestorsOf(entry)) {
    for (const [name, method] of children) {
      if (method.abstract && !declared.has(name)) return true
      declared.add(name)
    }
  }
  return false
}
