/** Keeps the code's inheritance wherever the rules of the model's language then hold. */
import { type CodeGraph, isExecutable } from '../../source/index.ts'
import { groupBy } from '../../util/index.ts'
import type { Entry, Outline } from './outline.ts'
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
  const above = new Map<Entry, Entry>()
  for (const entry of classes) {
    const base = chooseBase(supertypes.get(entry) ?? [])
    if (!base || rootOf(base, above) === entry) continue
    entry.base = base
    above.set(entry, base)
  }
  shareSignatures(linkOverrides(outline.entries().filter(({ kind }) => kind === 'class')))
}

/** `above` leads from a class to some ancestor. Each search halves the path that it takes. */
function rootOf(start: Entry, above: Map<Entry, Entry>): Entry {
  let root = start
  for (let next = above.get(root); next; next = above.get(root)) {
    const higher = above.get(next) ?? next
    above.set(root, higher)
    root = higher
  }
  return root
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

/** What a class hands down: its methods by name, and how many of them are abstract. */
interface Inherited {
  readonly methods: Map<string, Entry | undefined>
  readonly abstract: number
}

/**
 * Links each method to the one that it overrides, and returns them all, those of bases first. A
 * new concrete class that would inherit an abstract method loses its base.
 */
function linkOverrides(classes: readonly Entry[]): Entry[] {
  const subclasses = groupBy(classes, ({ base }) => base)
  const linked: Entry[] = []
  // One map serves a whole hierarchy, because leaving a class takes its methods out again.
  const pending: (() => void)[] = []

  function enter(owner: Entry, inherited: Inherited = { methods: new Map(), abstract: 0 }): void {
    const { methods } = inherited
    const own = [...owner.children.values()]
    const open = inherited.abstract - own.filter(({ name }) => methods.get(name)?.abstract).length
    if (open > 0 && !owner.unit && !owner.abstract) {
      owner.base = undefined
      return enter(owner)
    }

    for (const method of own) {
      method.overrides = methods.get(method.name)
      methods.set(method.name, method)
      linked.push(method)
    }
    pending.push(() => own.forEach(({ name, overrides }) => methods.set(name, overrides)))
    const abstract = open + own.filter((method) => method.abstract).length
    for (const subclass of subclasses.get(owner) ?? []) {
      pending.push(() => enter(subclass, { methods, abstract }))
    }
  }

  for (const root of subclasses.get(undefined) ?? []) pending.push(() => enter(root))
  while (pending.length > 0) pending.pop()!()
  return linked
}

/** An override has the kind and the result of what it overrides. `methods` has bases first. */
function shareSignatures(methods: readonly Entry[]): void {
  for (const { overrides, signature } of methods.toReversed()) {
    if (overrides) overrides.signature ??= signature
  }
  for (const method of methods) method.signature ??= method.overrides?.signature
}
